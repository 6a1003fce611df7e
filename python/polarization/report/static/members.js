// Who sits in a chamber, from left to right, and the search by name.

const MOST_FOUND = 8;
const PARTY_NAMES = { democratic: "Democrat", republican: "Republican", other: "Other" };

const describeScore = ({ current_score: score, current_sd: sd, basis }) =>
  (score === null ? "no score" : `${fixed(score)} ± ${fixed(sd ?? 0)}${basis === "votes" ? ", from votes alone" : ""}`);

// Members stacked in bins one dot wide, with the largest dots that keep the stacks this low.
function stack(members, x, tallest) {
  for (let size = 12; ; size -= 0.5) {
    const heights = new Map();
    const dots = members.map((member) => {
      const bin = Math.round((x(member.current_score) - x(0)) / size);
      heights.set(bin, (heights.get(bin) ?? 0) + 1);
      return { member, across: x(0) + bin * size, up: (heights.get(bin) - 0.5) * size, radius: size / 2 - 0.5 };
    });
    if (Math.max(...heights.values()) * size <= tallest || size <= 3) return dots;
  }
}

function membersChart(roster, domain, width) {
  const [top, base] = [20, 140];
  const [x, axis] = spectrum(width, domain, top, base + 42);
  const scored = roster.members.filter((member) => member.current_score !== null);
  const matches = search(view.q, view.state).found.filter((member) => scored.includes(member));
  const isMatch = (member) => matches.includes(member);
  const published = (member) => Number(member.basis === "published");
  const dots = stack([...scored].sort((a, b) => published(b) - published(a)), x, base - top);

  const marks = dots.map(({ member, across, up, radius }) => {
    const kind = [member.party in PARTIES ? member.party : "other", published(member) ? "" : "hollow", matches.length && !isMatch(member) ? "faded" : ""];
    const dot = svg("circle", { class: `dot member ${kind.join(" ")}`, cx: across, cy: base - up, r: radius - (published(member) ? 0 : 0.4) },
      svg("title", {}, `${member.name}: ${describeScore(member)}`));
    dot.addEventListener("click", () => go(memberOf(member)));
    return dot;
  });
  const pointer = dots.filter(({ member }) => matches.length === 1 && isMatch(member)).map(({ member, across, up, radius }) => {
    const half = textWidth(member.name, 12, 700) / 2;
    return [
      svg("line", { class: "axis", x1: across, x2: across, y1: top - 4, y2: base - up - radius }),
      label(Math.max(Math.min(across, width - half), half), 12, member.name, "middle", "ink strong"),
    ];
  });
  const medians = Object.keys(PARTIES).map((party) => inYear(positionsOf(roster.state, roster.chamber, party), roster.year));
  const gap = inYear(seriesOf(roster.state, "party_gap").find((series) => series.chamber === roster.chamber).rows, roster.year);
  const bar = gap && !gap.is_stand_in && medians.every(Boolean) && dumbbell(
    x, base + 14, medians.map((row) => row.value), `Medians ${isEstimate(gap) ? "an estimated " : ""}${fixed(gap.value)} apart`, width, base + 34,
  );
  const keys = [
    ...Object.entries(PARTIES).map(([party, name]) => ["dot", party, name]),
    scored.some((member) => !(member.party in PARTIES)) && ["dot", "other", "Other or no party"],
    ...(scored.every(published) ? [] : [["dot", "muted", "Has a published score"], ["ring", "muted", "Scored from votes alone"]]),
    bar && ["diamond", "muted", "Party's median, the unscored included"],
  ];
  return picture(width, base + 76, [axis, marks, pointer, bar], keys);
}

function membersTable(members) {
  const headings = ["Member", "Party", "District", "Estimated score ± standard error"];
  const row = (member) => html("tr", {},
    html("th", { scope: "row" }, memberLink(member)),
    [PARTY_NAMES[member.party] ?? "–", member.district, describeScore(member)].map((text) => html("td", {}, text)));
  return html("table", { class: "prose" },
    html("thead", {}, html("tr", {}, headings.map((text) => html("th", { scope: "col" }, text)))),
    html("tbody", {}, members.map(row)));
}

// A sitting member's sentence is in the page, and a former member's in the record.
function describeMember(member) {
  const text = member.paragraphs?.[0].split(member.name).slice(1).join(member.name) ?? unpack(member.standing).replaceAll(data.surname_mark, () => member.surname);
  const cautions = member.cautions ?? (member.caution ? [unpack(member.caution)] : []);
  return html("p", {}, data.is_sample && "Invented numbers: ", html("b", {}, memberLink(member)), text, cautions.map((caution) => [" ", html("b", {}, "Caution. "), caution]));
}

function showFound() {
  if ($("search").value !== view.q) $("search").value = view.q;
  if (!view.q.trim()) return $("found").replaceChildren();
  const record = recordOf(view.state, showFound);
  const { found, isHere } = search(view.q, view.state, record?.people.filter((person) => !person.is_sitting));
  const state = states.get(view.state).name;
  const count = `${found.length} ${found.length === 1 ? "member" : "members"} ${isHere ? `in ${state}` : "elsewhere"}`;
  const lacking = record || loaded.get(view.state) === LOADING ? "" : ` Former members are in record-${view.state}.js, which ${loaded.get(view.state)}.`;
  const summary = `${isHere ? "" : `No match in ${state}. `}${found.length ? `Found ${count}.` : ""}${lacking}`;
  $("found").replaceChildren(html("div", {},
    html("p", { class: "unit" }, summary, found.length > MOST_FOUND && ` Here are the first ${MOST_FOUND}.`),
    found.slice(0, MOST_FOUND).map(describeMember)));
}

function showMembers(chambers) {
  const own = rosters.filter((roster) => roster.state === view.state);
  $("people").hidden = !own.length;
  $("no-members").hidden = own.length > 0;
  const having = [...new Set(rosters.map((roster) => states.get(roster.state).name))];
  $("no-members").textContent = `This build lists no members${having.length ? ` for this state. It has them for: ${having.join(", ")}` : ""}.`;
  const scores = own.flatMap((roster) => roster.members.map((member) => member.current_score ?? 0));
  $("who").replaceChildren(...chambers.map(({ title, chamber }) => html("div", { "data-chamber": chamber }, own.filter((roster) => roster.chamber === chamber).map(({ state, paragraphs, names, split, splits }) => [
    html("h4", {}, title),
    paragraphs.map((text) => html("p", {}, text)),
    split && [html("p", {}, split), callList(splits.map(([id, text]) => html("li", {}, voteLink({ state, roll_call_id: id }, text.split(/[ ,]/)[0]), text.slice(text.search(/[ ,]/)))))],
    html("p", { class: "actions" }, html("a", { href: votesOf(state, chamber) }, `Search the roll calls of the ${title}`)),
    names.length > 0 && html("details", {}, html("summary", {}, `Who left the ${title}, and who came`), names.map((text) => html("p", {}, text))),
  ]))));
  $("members").replaceChildren(...chambers.flatMap((series) => own.filter((roster) => roster.chamber === series.chamber).map((roster) =>
    html("div", { "data-chamber": roster.chamber },
      roster.members.some((member) => member.current_score !== null)
        ? newChart("members-chart", `members-${roster.chamber}`, `${series.title}: members from left to right, ${roster.year}`,
          `A dot for each member's current score, as we estimate it, in points. ${roster.count}`, (width) => membersChart(roster, extent([-1, 1, ...scores]), width), gapCautions(roster.state, roster.chamber))
        : html("p", {}, `${series.title}: ${roster.count}`),
      html("details", {}, html("summary", {}, `List the ${series.title} from left to right`), membersTable(roster.members))))));
  showFound();
}
