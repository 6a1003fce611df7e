// One member's page: where they stand, and the votes behind it.

const keyLead = (vote, withThem, against) => `Voted ${vote}${withThem === null ? "" : `, with ${withThem} of the party and against ${against}`}.`;

// Every roll call on which they opposed most of their party, newest first.
function breaksOf(person, calls) {
  const places = new Map();
  return calls.flatMap((call) => {
    if (!places.has(call.seats)) places.set(call.seats, call.seats.flatMap((seat, i) => (seat.person === person && seat.counted ? [i] : [])));
    return places.get(call.seats).flatMap((i) => {
      const [vote, party] = [VOTES[call.votes[i]], call.seats[i].counted];
      const [same, other] = [call[`${party}_${vote}s`], call[`${party}_${vote === "yea" ? "nay" : "yea"}s`]];
      return vote && same !== null && same < other ? [{ call, lead: keyLead(vote, same - 1, other) }] : [];
    });
  }).reverse();
}

function yearsTable({ headings, note }, rows) {
  return rows.length > 0 && html("figure", { class: "table" },
    html("figcaption", {}, html("span", { class: "title" }, "Year by year"), " ", html("span", { class: "unit" }, note)),
    html("table", { class: "wide years" },
      html("thead", {}, html("tr", {}, headings.map((text) => html("th", { scope: "col" }, text)))),
      html("tbody", {}, rows.map(([year, ...cells]) => html("tr", {}, html("th", { scope: "row" }, year), cells.map((text, i) => html("td", { "data-label": headings[i + 1] }, text)))))));
}

function keyVotes(person, calls) {
  const terms = new Map();
  for (const [number, year, ...facts] of person.key_votes) {
    const title = `${chamberName(person.state, calls[number].chamber)}, the term from ${year}`;
    terms.set(title, [...terms.get(title) ?? [], callItem(calls[number], keyLead(...facts))]);
  }
  const [latest, ...earlier] = [...terms].map(([title, items]) => [html("h4", {}, title), callList(items)]);
  return latest && [
    html("h3", {}, "Key votes"),
    html("p", { class: "unit" }, data.key_votes_note),
    latest, earlier.length > 0 && html("details", {}, html("summary", {}, "Earlier terms"), earlier),
  ];
}

function breaks(person, calls) {
  const found = breaksOf(person, calls);
  const counted = found.filter(({ call }) => !call.why_not_counted).length;
  const years = [...new Set(found.map(({ call }) => call.year))];
  return found.length > 0 && [
    html("h3", {}, "Every vote against most of the party"),
    html("p", { class: "unit" }, `We hold ${found.length.toLocaleString("en")}. The table above counts ${counted.toLocaleString("en")}, and not the lopsided ones or the repeats.`),
    years.map((year) => {
      const own = found.filter(({ call }) => call.year === year);
      return html("details", { class: "breaks" }, html("summary", {}, `${year}: ${own.length} ${own.length === 1 ? "vote" : "votes"}`), callList(own.map(({ call, lead }) => callItem(call, lead))));
    }),
  ];
}

function showMemberPage() {
  const isAsked = ({ id }) => id === view.id.toLowerCase();
  const sitting = everyone.find((member) => member.state === view.state && isAsked(member));
  $("member-title").textContent = sitting?.name ?? "A member";
  withRecord(({ people, calls, years }) => {
    const person = people.find(isAsked);
    if (!person) return [html("p", {}, `${states.get(view.state).name} has no member “${view.id}” in this report. Its brief can search by name.`), trail(view.state, view.chamber)];
    $("member-title").textContent = person.name;
    const [first, ...rest] = person.paragraphs;
    return [
      trail(person.state, person.chamber), html("p", { class: "lede" }, first), cautionList(person.cautions), rest.map((text) => html("p", {}, text)),
      html("p", { class: "unit" }, "Scores are points on Shor and McCarty's scale, from left (below zero) to right (above zero). ", html("a", { class: "actions", href: addressOf({ name: "trust" }) }, "How far to trust them")),
      yearsTable(years, person.years), keyVotes(person, calls), breaks(person, calls),
    ];
  }, sitting ? [describeMember(sitting)] : []);
}
