// Show the view that the address names, and turn every choice into an address.

const SHOW = { ranking: showRanking, brief: showBrief, nation: showNation, member: showMemberPage, votes: showVotes, vote: showVote };
const TITLE = document.title;
const PRINT_WIDTH = 440;
const links = [...document.querySelectorAll("a[href^='#']")].map((link) => [link, link.hash.slice(1)]);

function render() {
  for (const name of VIEWS) $(name).hidden = name !== view.name;
  for (const [link, name] of links) {
    link.href = addressOf({ name });
    if (link.closest("nav")) link.setAttribute("aria-current", name === view.name ? "page" : "false");
  }
  for (const control of $("controls").children) control.hidden = !control.dataset.views.split(" ").includes(view.name);
  $("controls").hidden = [...$("controls").children].every((control) => control.hidden);
  for (const name of ["state", "chamber", "measure", "year"]) $("controls").elements[name].value = view[name];
  $("year-shown").textContent = yearName(view.year);
  for (const part of document.querySelectorAll("[data-measure]")) part.hidden = part.dataset.measure !== view.measure;
  $("unfollowed").hidden = !view.unfollowed.length;
  $("unfollowed").textContent = `This report has no “${view.unfollowed.join("” and no “")}”, so it shows what it can of the address.`;
  SHOW[view.name]?.();
  showEmbedded();
  paintCharts();
  document.title = `${data.is_sample ? "SYNTHETIC SAMPLE: " : ""}${$(view.name).querySelector("h2").textContent} · ${TITLE.split(": ").at(-1)}`;
}

// Follow an address. Focus stays on a control, and otherwise moves to the new view's heading.
// A run of arrow keys on one control is one step for Back. Any other choice is a step of its own.
let isArrowDown = false;
addEventListener("keydown", ({ key }) => { isArrowDown = key in ARROWS; }, true);
for (const name of ["keyup", "pointerdown"]) addEventListener(name, () => { isArrowDown = false; }, true);

function go(address, changed = null) {
  const [from, focused, control] = [view, document.activeElement, isArrowDown ? changed : null];
  if (control && history.state?.control === control) {
    history.replaceState({ control }, "", address);
  } else if (address !== location.hash) {
    history.replaceState({ focus: focused.id }, "");
    history.pushState({ control }, "", address);
  }
  view = readAddress();
  render();
  if (view.name !== from.name || view.id !== from.id) scrollTo(0, 0);
  const isNewView = view.name !== from.name || view.state !== from.state || view.id !== from.id;
  if (isNewView && !focused.closest("#controls, #vote-search")) $(view.name).querySelector("h2").focus({ preventScroll: true });
  if (view.q !== from.q || isNewView) showMember();
}

// An address that names a member opens on them.
const showMember = () => view.q && view.name === "brief" && $("people").scrollIntoView();

// Back, Forward, or an address typed in.
addEventListener("popstate", ({ state }) => {
  view = readAddress();
  render();
  if (state?.focus) $(state.focus)?.focus({ preventScroll: true });
  else showMember();
});

document.addEventListener("click", (event) => {
  const address = event.target.closest("a")?.getAttribute("href");
  const button = event.target.closest("button");
  const { sort, download } = button?.dataset ?? {};
  if (address?.startsWith("#") && !(view.embed && event.target.closest(".source")) && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(address);
  }
  if (sort) go(addressOf({ sort: view.sort === sort ? `-${sort}` : sort }));
  if (download) downloadChart(button.closest("figure"), download);
  if (button?.hasAttribute("data-embed")) offerEmbedding(button.closest("figure"));
  if (button?.hasAttribute("data-print")) print();
});

const choice = ({ name, value }) => (name === "state" ? { name: view.name === "votes" ? "votes" : "brief", state: value, q: "" } : { [name]: name === "year" ? Number(value) : value });
$("controls").addEventListener("change", ({ target }) => go(addressOf(choice(target)), target.name));
// While the slider is dragged the page follows it, and the address waits for it to stop.
$("year").addEventListener("input", ({ target }) => {
  view = { ...view, ...choice(target) };
  render();
});
$("search").addEventListener("input", ({ target }) => {
  history.replaceState(history.state, "", addressOf({ q: target.value }));
  view = readAddress();
  showFound();
  paintCharts();
  for (const [link, name] of links) link.href = addressOf({ name });
});
$("download").addEventListener("click", downloadTable);
$("vote-search").addEventListener("submit", (event) => event.preventDefault());
$("vote-search").addEventListener("change", ({ target }) => target.name !== "bill" && go(addressOf(choice(target)), target.name));
$("bill").addEventListener("input", ({ target }) => {
  history.replaceState(history.state, "", addressOf({ bill: target.value }));
  view = readAddress();
  render();
});

// A phone's address bar resizes the window as it scrolls, which needs no new drawing.
let paintedWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== paintedWidth) paintCharts();
  paintedWidth = innerWidth;
});
addEventListener("beforeprint", () => paintCharts(PRINT_WIDTH));
addEventListener("afterprint", () => paintCharts());

$("state").append(...[...states.values()].map(({ state, name }) => html("option", { value: state }, name)));
Object.assign($("year"), { min: firstYear, max: lastYear });
render();
showMember();
