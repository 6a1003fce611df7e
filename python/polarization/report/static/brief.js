// A state's brief: each chamber's sentences and charts, side by side.

const cautionList = (cautions) => cautions.length > 0 && html("ul", { class: "cautions" }, cautions.map((text) => html("li", {}, html("b", {}, "Caution. "), text)));

const gapCautions = (state, chamber) => data.series[`${state} ${chamber} party_gap`].brief.cautions;
const inColumn = (chamber, node) => fill(node, { "data-chamber": chamber }, []);

function figuresTable({ headings, rows, note }) {
  const cell = (text) => html("td", {}, text.split(" (")[0], " ", html("small", {}, text.match(/\((.*)\)/)?.[1]));
  return [
    html("table", { class: "figures" },
      html("thead", {}, html("tr", {}, headings.map((text) => html("th", { scope: "col" }, text)))),
      html("tbody", {}, rows.map(([name, ...cells]) => html("tr", {}, html("th", { scope: "row" }, name), cells.map(cell))))),
    html("p", { class: "unit" }, note),
  ];
}

function sentences({ title, chamber, brief }) {
  return html("article", { "data-chamber": chamber },
    html("h3", {}, title),
    html("dl", { class: "facts" }, brief.facts.map(([name, value, note]) => html("div", {}, html("dt", {}, name), html("dd", {}, value, html("small", {}, note))))),
    brief.paragraphs.map((text) => html("p", {}, text)),
    brief.projection && html("p", { class: "year-note" }, html("b", {}, "A projection. "), brief.projection),
    cautionList(brief.cautions));
}

function yearNote({ title, chamber, rows }) {
  const row = inYear(rows, view.year);
  return html("div", { class: "year-note", "data-chamber": chamber },
    html("p", {}, html("b", {}, `${title}, ${view.year}. `), row ? unpack(row.note) : `The series starts in ${rows[0].year}.`),
    cautionList(row ? cautionsOf(row) : []));
}

function showBrief() {
  const chambers = seriesOf(view.state, view.measure);
  $("brief-title").textContent = states.get(view.state)?.name ?? "State brief";
  $("no-state").hidden = chambers.length > 0;
  $("chosen-state").hidden = $("print").hidden = !chambers.length;
  $("state-list").replaceChildren(...[...states.values()].map(({ state, name }) => html("li", {}, html("a", { id: `list-${state}`, href: briefOf(state) }, name))));
  if (!chambers.length) return;
  $("chosen-state").classList.toggle("single", chambers.length === 1);
  $("chosen-state").classList.toggle("senate-first", view.chamber === "senate");

  $("sentences").replaceChildren(...chambers.map(sentences));
  $("figures").replaceChildren(...chambers.map(({ chamber, brief }) => html("div", { "data-chamber": chamber }, brief.table && figuresTable(brief.table))));
  $("years").replaceChildren(...(view.year === lastYear ? [] : chambers.map(yearNote)));

  const { name, unit } = MEASURES[view.measure];
  const shared = (lead) => ({ year: view.year === lastYear ? lead.year : view.year, projectedFrom: lead.year, onYear: (year) => go(addressOf({ year })) });
  const backdrop = records("point", data.nation[view.measure]);
  const levels = extent([0, ...valuesIn([...chambers.flatMap((series) => series.rows), ...backdrop])]);
  $("series").replaceChildren(...chambers.map(({ title, chamber, rows, lead, brief }) => inColumn(chamber, newChart("series-chart", `series-${chamber}`, `${title}: ${name.toLowerCase()}`, `${unit} ${brief.gaps}`,
    (width) => levelChart({ width, rows, name, backdrop, backdropName: "Median chamber", domain: levels, ...shared(lead) }), brief.cautions))));

  // A party with no seat has no median, whatever stands in for it in the tables.
  const medians = (chamber, party) => {
    const gaps = seriesOf(view.state, "party_gap").find((series) => series.chamber === chamber).rows;
    return positionsOf(view.state, chamber, party).filter((row) => !(isEstimate(row) && inYear(gaps, row.year)?.is_stand_in))
      .map((row) => ({ ...row, evidence: inYear(gaps, row.year)?.evidence }));
  };
  const sides = extent([0, ...valuesIn(chambers.flatMap(({ chamber }) => Object.keys(PARTIES).flatMap((party) => medians(chamber, party))))]);
  const byRule = (rows) => (rows.some((row) => row.evidence === "seats") ? " Estimates from seats alone give each party half of the gap's change, by rule." : "");
  $("parties").replaceChildren(...chambers.map(({ title, chamber, rows, lead }) => inColumn(chamber, newChart("series-chart", `parties-${chamber}`, `${title}: each party's median member`, LEFT_TO_RIGHT + byRule(rows),
    (width) => partiesChart({ width, rowsOf: (party) => medians(chamber, party), domain: sides, ...shared(lead) }), gapCautions(view.state, chamber)))));

  showMembers(chambers);
}
