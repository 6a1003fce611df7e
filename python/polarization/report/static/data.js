// The numbers and sentences that Python put in the page, and how numbers are printed.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const records = (kind, rows) => rows.map((row) => Object.fromEntries(data.columns[kind].map((name, i) => [name, row[i]])));
// A packed sentence is its wording's index, then its numbers.
function unpack(packed) {
  const [index, ...numbers] = packed.split(" ");
  return data.wordings[index].map((words, i) => words + (numbers[i] ?? "")).join("");
}

const CHAMBERS = ["house", "senate"];
const MEASURES = {
  party_gap: { name: "Party gap", unit: "Points between the median Democrat and the median Republican." },
  member_distance: { name: "Member distance", unit: "Points between any two members, on average. It also falls when one party takes most seats." },
};
const PARTIES = { democratic: "Democrats", republican: "Republicans" };
const LEFT_TO_RIGHT = "Points on a scale from left (below zero) to right (above zero).";

const states = new Map(data.states.map(([state, name, row, column]) => [state, { state, name, row, column }]));
const hasCaution = (row, kind) => row.cautions.some(([own]) => own === kind);
const points = (rows) => records("series", rows).map((row) => ({ ...row, is_stand_in: hasCaution(row, "no_party") }));
const cautionsOf = (row) => row.cautions.map(([, , packed]) => unpack(packed));
const allSeries = Object.entries(data.series).map(([key, { lead, rows, ...about }]) => {
  const [state, chamber, measure] = key.split(" ");
  return { ...about, state, chamber, measure, lead: points([lead])[0], rows: points(rows) };
});
const years = [...new Set(allSeries.flatMap((series) => series.rows.map((row) => row.year)))].sort();
// The last year to choose shows each chamber in its own last year that is not a projection.
const leadYears = [...new Set(allSeries.map((series) => series.lead.year))].sort();
const [firstYear, lastYear] = [years[0], leadYears.at(-1)];
const yearName = (year) => (year === lastYear ? leadYears.join(" or ") : year);

const seriesOf = (state, measure) => allSeries.filter((series) => series.state === state && series.measure === measure);
const positionsOf = (state, chamber, party) => records("point", data.positions[`${state} ${chamber} ${party}`] ?? []);
const inYear = (rows, year) => rows.find((row) => row.year === year);
const isEstimate = (row) => row.status !== "published";

// One row for each state that has this chamber, in the view's year.
const peersIn = ({ chamber, measure, year }) =>
  allSeries
    .filter((series) => series.chamber === chamber && series.measure === measure)
    .map((series) => ({ ...(year === lastYear ? series.lead : inYear(series.rows, year)), ...states.get(series.state) }))
    .filter((row) => row.rank || row.is_stand_in);

function fixed(value, digits = 2) {
  // Whole millionths, so that a half always rounds up, as it does in Python.
  const size = (Math.round(Math.round(Math.abs(value) * 1e6) / 10 ** (6 - digits)) / 10 ** digits).toFixed(digits);
  return value < 0 && Number(size) ? `−${size}` : size;
}
const signed = (value) => (Number(fixed(value)) > 0 ? "+" : "") + fixed(value);
const extent = (values) => values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, -Infinity]);
