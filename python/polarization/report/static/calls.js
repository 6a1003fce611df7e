// Roll calls: one in words, a chamber's to search, and one with every member's vote. roll_calls.py words them alike.

const VOTES = { Y: "yea", N: "nay" };
const PAGE = 50;
const PUBLISHERS = { legiscan: "LegiScan", table: "a table that the user added", openstates_scraped: "the legislature, through Open States' scrapers" };

const dayOf = ({ voted_on: day, year }) => (day ? new Date(day).toLocaleDateString("en-GB", { day: "numeric", month: "long", year: "numeric", timeZone: "UTC" }) : `${year}, day unknown`);
const billOf = (call) => call.bill ?? "No bill is recorded";
const questionOf = (call) => (call.question ? `“${call.question}”` : "The question is not recorded");
const sides = (yeas, nays) => `${yeas} yea, ${nays} nay`;
const byParty = (call) => (call.democratic_yeas === null ? "" : Object.entries(PARTIES).map(([party, name]) => `${name}: ${sides(call[`${party}_yeas`], call[`${party}_nays`])}.`).join(" "));

function tallyOf(call) {
  if (call.yeas === null) return "We could link none of its voters to a member.";
  const result = call.result ? `, and it ${call.result}` : "";
  return call.is_sources_tally ? `The source's tally is ${sides(call.yeas, call.nays)}${result}.`
    : `${call.result ? `It ${call.result}. ` : ""}The source gives no tally. The members whom we could link cast ${sides(call.yeas, call.nays)}.`;
}
// Some files put more people on a side than their own tally has.
const isOverfull = (call) => call.linked_yeas > call.yeas || call.linked_nays > call.nays;
const OVERFULL = data.overfull;

const callItem = (call, lead) => html("li", {},
  html("p", {}, lead && html("b", {}, `${lead} `), voteLink(call, `${billOf(call)}, ${dayOf(call)}`), call.title && html("span", { class: "bill-title" }, call.title)),
  html("p", { class: "unit" }, `${questionOf(call)}. ${tallyOf(call)} ${byParty(call)} `, data.not_counted[call.why_not_counted], isOverfull(call) && ` ${OVERFULL}`));
const callList = (items) => html("ol", { class: "calls" }, items);

// From 0 for a united side to a half for an even split.
const splitOf = (yeas, nays) => (yeas + nays ? Math.min(yeas, nays) / (yeas + nays) : -1);
const CALL_ORDERS = {
  date: () => 0,
  democratic: (call) => splitOf(call.democratic_yeas, call.democratic_nays),
  republican: (call) => splitOf(call.republican_yeas, call.republican_nays),
  close: (call) => splitOf(call.yeas, call.nays),
};

function matching(calls, query) {
  const bill = query.toUpperCase().replace(/[\s.]/g, "").replace(/^([A-Z]+)-?0*/, "$1");
  if (/^[A-Z]{1,5}\d+[A-Z]?$/.test(bill) && calls.some((call) => call.bill === bill)) return calls.filter((call) => call.bill === bill);
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return calls.filter((call) => words.every((word) => `${call.title ?? ""} ${call.question ?? ""}`.toLowerCase().includes(word)));
}

function showVotes() {
  const chamber = seriesOf(view.state, "party_gap").some((series) => series.chamber === view.chamber) ? view.chamber : "senate";
  $("votes-title").textContent = view.state ? `Roll calls of the ${chamberName(view.state, chamber)}` : "Roll calls";
  $("vote-search").hidden = !view.state;
  if ($("bill").value !== view.bill) $("bill").value = view.bill;
  $("order").value = view.order;
  withRecord(({ calls }) => {
    const own = calls.filter((call) => call.chamber === chamber).reverse();
    const held = [...new Set(own.map((call) => String(call.year)))];
    $("in").replaceChildren(html("option", { value: "" }, "All years"), ...held.map((year) => html("option", {}, year)));
    $("in").value = held.includes(view.in) ? view.in : "";
    const key = CALL_ORDERS[view.order];
    const found = matching(own.filter((call) => [String(call.year), ""].includes($("in").value)), view.bill).sort((a, b) => key(b) - key(a));
    const list = callList(found.slice(0, PAGE).map((call) => callItem(call)));
    const more = html("button", { type: "button", class: "action" }, "Show more");
    more.addEventListener("click", () => {
      const next = found.slice(list.children.length, list.children.length + PAGE).map((call) => callItem(call));
      list.append(...next);
      more.hidden = list.children.length === found.length;
      next[0].querySelector("a").focus();
    });
    const count = own.length ? `${found.length.toLocaleString("en")} of the ${own.length.toLocaleString("en")} floor votes that we hold on which anyone dissented. Unanimous and voice votes are not here, and we may lack whole sessions.`
      : "We hold no floor vote of this chamber on which anyone dissented.";
    return [html("p", { class: "unit", role: "status" }, count), list, found.length > PAGE && more];
  });
}

function voteChart(voters, width) {
  const scored = voters.filter((voter) => voter.score !== null);
  const [x, axis] = spectrum(width, extent([-1, 1, ...scored.map((voter) => voter.score)]), 0, 200);
  const row = (vote, base) => [
    label(0, base - 82, vote === "yea" ? "Yea" : "Nay", "start", "ink strong"),
    stack(scored.filter((voter) => voter.vote === vote).map((voter) => ({ ...voter, current_score: voter.score })), x, 78).map(({ member, across, up, radius }) =>
      svg("circle", { class: `dot ${member.party in PARTIES ? member.party : "other"} ${vote === "nay" ? "hollow" : ""}`, cx: across, cy: base - up, r: radius }, svg("title", {}, `${member.person.name}: ${vote}`))),
    svg("line", { class: "axis", x1: 0, x2: width, y1: base + 1, y2: base + 1 }),
  ];
  const keys = [...Object.entries(PARTIES).map(([party, name]) => ["dot", party, name]), scored.some((voter) => !(voter.party in PARTIES)) && ["dot", "other", "Other or no party"]];
  return picture(width, 236, [axis, row("yea", 96), row("nay", 199)], keys);
}

function showVote() {
  $("vote-title").textContent = "A roll call";
  withRecord(({ calls }) => {
    const call = calls.find((each) => each.roll_call_id.toLowerCase() === view.id.toLowerCase());
    if (!call) return [html("p", {}, `${states.get(view.state).name} has no roll call “${view.id}” in this report.`), trail(view.state, view.chamber)];
    const name = chamberName(call.state, call.chamber);
    $("vote-title").textContent = `${billOf(call)} in the ${name}, ${dayOf(call)}`;
    const seats = call.seats.map((seat, i) => ({ ...seat, vote: VOTES[call.votes[i]] }));
    const voters = seats.filter((seat) => seat.vote);
    const unscored = voters.filter((voter) => voter.score === null).length;
    const cautions = [isOverfull(call) && OVERFULL].filter(Boolean);
    const row = ({ person, party, counted, score, vote }) => html("tr", {},
      html("th", { scope: "row" }, memberLink(person)), html("td", {}, PARTY_NAMES[party] ?? "–", party in PARTIES && !counted && call.democratic_yeas !== null && " (may have left)"),
      html("td", {}, score === null ? "no score" : fixed(score)), html("td", { class: vote ? `vote-${vote}` : "unit" }, vote ?? "not in our record"));
    return [
      trail(call.state, call.chamber),
      call.title && html("p", { class: "lede" }, call.title),
      html("p", {}, html("b", {}, "The question, as recorded: "), `${questionOf(call)}. `, "A yea is a vote for that question, which need not be a vote for the bill."),
      html("p", {}, `${tallyOf(call)} ${byParty(call)} `, call.is_sources_tally && call.democratic_yeas !== null && "The parties' counts are of the members whom we could link. ", data.not_counted[call.why_not_counted]),
      cautionList(cautions),
      html("p", { class: "unit" }, `From ${data.is_sample ? "the invented sample" : PUBLISHERS[call.publisher] ?? "Open States"}${call.session ? `, session ${call.session}` : ""}. `,
        /^https?:\/\//i.test(call.url ?? "") && [html("a", { href: call.url, rel: "noreferrer", class: "outside" }, "The source's page"), ". "],
        call.bill && html("a", { class: "actions", href: votesOf(call.state, call.chamber, call.bill) }, `Other roll calls on ${call.bill}`)),
      voters.length > unscored && newChart("record-chart", "vote", `${billOf(call)} in the ${name}, ${dayOf(call)}: how each member voted`,
        `${questionOf(call)}. A dot for each member whom we could link, placed by our estimate of their score.${unscored ? ` It leaves out ${unscored} with no score.` : ""}`, (width) => voteChart(voters, width), cautions),
      html("h3", {}, "The members, from left to right"),
      html("p", { class: "unit" }, "Scores are our estimates. Someone who is not in our record was not necessarily absent."),
      html("table", { class: "prose voters" },
        html("thead", {}, html("tr", {}, ["Member", "Party", "Score", "Vote"].map((text) => html("th", { scope: "col" }, text)))), html("tbody", {}, seats.map(row))),
    ];
  });
}
