// The map, the state's series and the ranking. Text only ever enters the page as text nodes.
"use strict";

const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const records = ({ columns, rows }) => rows.map((row) => Object.fromEntries(columns.map((name, i) => [name, row[i]])));
const series = records(data.series);
const rankings = records(data.rankings);
const composition = records(data.composition);
const stateNames = Object.fromEntries(data.states.map((s) => [s.state, s.state_name]));

const MEASURES = {
  party_gap: {
    name: "Party gap",
    note: "The distance between the median Democrat and the median Republican.",
    breaks: [1, 1.3, 1.6, 1.9, 2.2],
  },
  member_distance: {
    name: "Member distance",
    note: "The mean distance between any two members. It also falls when one party takes most seats.",
    breaks: [0.5, 0.7, 0.9, 1.1, 1.3],
  },
};
const years = series.map((row) => row.year);
const [firstYear, lastYear] = [Math.min(...years), Math.max(...years)];
const view = { chamber: "house", measure: "party_gap", year: lastYear, state: null, sort: "rank", direction: 1 };

const fixed = (value) => value.toFixed(2).replace("-", "−");
const signed = (value) => (value >= 0 ? "+" : "") + fixed(value);
const inView = (row) => row.chamber === view.chamber && row.measure === view.measure;
const isEstimate = (row) => row.status !== "published";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS($("series").namespaceURI, tag), attributes, children);

function drawMap() {
  const { name, note, breaks } = MEASURES[view.measure];
  const rows = series.filter((row) => inView(row) && row.year === view.year);
  $("map-title").textContent = `${name} in state ${view.chamber}s, ${view.year}`;
  $("map-note").textContent = `${note} Choose a state.`;
  for (const tile of $("map").children) {
    const { state } = tile.dataset;
    const row = rows.find((candidate) => candidate.state === state);
    const step = row ? breaks.filter((edge) => Number(row.value.toFixed(2)) >= edge).length : null;
    tile.className = !row ? "tile none" : `tile ${step > 3 ? "dark" : ""} ${isEstimate(row) ? "estimate" : ""}`;
    tile.style.backgroundColor = row ? data.ramp[step] : "";
    tile.lastChild.textContent = row ? fixed(row.value) : "–";
    tile.title = `${stateNames[state]}: ${row ? `${fixed(row.value)}, ${isEstimate(row) ? "estimate" : "published"}` : "no value"}`;
    fill(tile, { "aria-label": tile.title, "aria-pressed": state === view.state }, []);
  }
  const key = (attributes, text) => html("span", {}, html("i", attributes), text);
  $("legend").replaceChildren(
    ...data.ramp.map((colour, step) =>
      key({ class: "key", style: `background:${colour}` }, step ? `${breaks[step - 1].toFixed(1)}+` : `Under ${breaks[0].toFixed(1)}`)),
    key({ class: "key corner" }, "Our estimate"),
  );
}

function readout(row, hasSeries) {
  if (!hasSeries) return [`${stateNames[view.state]} has no ${view.chamber} series. Try the other chamber.`];
  if (!row) return [`There is no value for ${view.year}.`];
  let text = `in ${row.year}, as published.`;
  if (isEstimate(row)) {
    text = `is our estimate for ${row.year}.`;
    if (row.upper_80 !== null) text += ` The 80% range is ${fixed(row.lower_80)} to ${fixed(row.upper_80)}`;
    if (row.upper_80 !== null && row.revision_sd !== null) {
      const reach = Math.hypot(row.upper_80 - row.value, 1.2816 * row.revision_sd);
      text += `, or ${fixed(Math.max(row.value - reach, 0))} to ${fixed(row.value + reach)} allowing for revisions`;
    }
    if (row.upper_80 !== null) text += ".";
  }
  const seats = composition.find((c) => c.state === row.state && c.chamber === row.chamber && c.year === row.year);
  text += row.has_seat_counts ? ` Seats: ${seats.democrats} Democratic, ${seats.republicans} Republican.` : " Seats by party are not known.";
  return [html("b", {}, fixed(row.value)), ` ${text}`];
}

// Each run of estimated years, with the published values at its ends so that the lines join.
function runs(rows, wanted) {
  const found = [];
  rows.forEach((row, i) => {
    if (isEstimate(row) !== wanted) return;
    if (!i || isEstimate(rows[i - 1]) !== wanted) found.push(wanted && i ? [rows[i - 1]] : []);
    found.at(-1).push(row);
    if (wanted && rows[i + 1] && !isEstimate(rows[i + 1])) found.at(-1).push(rows[i + 1]);
  });
  return found;
}

function medianState(rows) {
  const byYear = [];
  for (let year = firstYear; year <= lastYear; year++) {
    const values = rows.filter((row) => row.year === year).map((row) => row.value).sort((a, b) => a - b);
    // The first years have too few states for a median to mean much.
    if (values.length >= 40) byYear.push({ year, value: (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2 });
  }
  return byYear;
}

function drawSeries() {
  const all = series.filter(inView);
  const rows = all.filter((row) => row.state === view.state).sort((a, b) => a.year - b.year);
  $("series-title").textContent = `${stateNames[view.state]} ${view.chamber}: ${MEASURES[view.measure].name.toLowerCase()}`;
  $("readout").replaceChildren(...readout(rows.find((row) => row.year === view.year), rows.length > 0));

  const median = medianState(all);
  const [width, height, left, bottom] = [$("series").clientWidth || 400, 320, 30, 24];
  const highest = Math.max(0.5, ...[...rows, ...median].map((row) => row.upper_95 ?? row.value));
  const tick = highest > 1.6 ? 0.5 : 0.2;
  const top = Math.ceil(highest / tick) * tick;
  const x = (year) => left + ((year - firstYear) / Math.max(lastYear - firstYear, 1)) * (width - left - 16);
  const y = (value) => 8 + (1 - value / top) * (height - bottom - 8);
  const points = (run, column) => run.map((row) => `${x(row.year)},${y(row[column] ?? row.value)}`).join(" ");

  const marks = [];
  for (let value = 0; value <= top + 1e-9; value += tick) {
    marks.push(svg("line", { class: "grid", x1: left, x2: width, y1: y(value), y2: y(value) }));
    marks.push(svg("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, value.toFixed(1)));
  }
  for (let year = lastYear; year >= firstYear; year -= 5 * Math.ceil((lastYear - firstYear + 1) / 35)) {
    marks.push(svg("text", { x: x(year), y: height - 6, "text-anchor": "middle" }, year));
  }
  for (const run of runs(rows, true)) {
    for (const level of [95, 80]) {
      const outline = `${points(run, `upper_${level}`)} ${points([...run].reverse(), `lower_${level}`)}`;
      marks.push(svg("polygon", { class: `band-${level}`, points: outline }));
    }
    marks.push(svg("polyline", { class: "estimated", points: points(run, "value") }));
  }
  marks.push(svg("line", { class: "cursor", x1: x(view.year), x2: x(view.year), y1: y(top), y2: y(0) }));
  marks.push(svg("polyline", { class: "median", points: points(median, "value") }));
  for (const run of runs(rows, false)) marks.push(svg("polyline", { class: "published", points: points(run, "value") }));
  for (const row of rows) {
    const dot = { class: isEstimate(row) ? "estimated" : "published", cx: x(row.year), cy: y(row.value), r: row.year === view.year ? 4.5 : 2.5 };
    marks.push(svg("circle", dot, svg("title", {}, `${row.year}: ${fixed(row.value)} (${row.status})`)));
  }
  $("series").setAttribute("height", height);
  $("series").replaceChildren(...marks);
}

function drawRanking() {
  const rows = rankings.filter(inView).map((row) => ({ ...row, name: stateNames[row.state] }));
  const kind = rows.some(isEstimate) ? "estimated " : "";
  $("ranking-title").textContent = `State ${view.chamber}s by ${kind}${MEASURES[view.measure].name.toLowerCase()}, ${lastYear}`;
  rows.sort((a, b) => view.direction * (view.sort === "name" ? a.name.localeCompare(b.name) : a[view.sort] - b[view.sort]));
  const highest = Math.max(...rows.map((row) => row.upper_80 ?? row.value));
  const share = (value) => `${(100 * value) / highest}%`;
  const cell = (show, value, lower, upper, joint) =>
    html("td", {}, value === null ? "–" : show(value), html("small", {}, lower === null ? "" : show(lower) + joint + show(upper)));
  $("ranks").tBodies[0].replaceChildren(...rows.map((row) => html("tr", { class: row.state === view.state ? "chosen" : "" },
    html("th", { scope: "row" }, html("button", { "data-state": row.state }, row.name)),
    cell(String, row.rank, row.rank_lower_80, row.rank_upper_80, "–"),
    cell(fixed, row.value, row.lower_80, row.upper_80, "–"),
    html("td", { class: "bar", "aria-hidden": true }, svg("svg", {},
      svg("rect", { class: "band-80", x: share(row.lower_80 ?? 0), width: share(row.upper_80 - row.lower_80), y: 2, height: 8 }),
      svg("circle", { cx: share(row.value), cy: 6, r: 2.5 }))),
    cell(signed, row.change_10y, row.change_10y_lower_80, row.change_10y_upper_80, " to "))));
  for (const button of document.querySelectorAll("[data-sort]")) {
    const order = button.dataset.sort !== view.sort ? "none" : view.direction > 0 ? "ascending" : "descending";
    button.parentNode.setAttribute("aria-sort", order);
  }
}

function update(change) {
  Object.assign(view, change);
  $("year-shown").textContent = view.year;
  drawMap();
  drawSeries();
  drawRanking();
}

// Every cell is a number or one of our own codes, so none needs quoting.
function download() {
  const text = [data.series.columns, ...data.series.rows].map((row) => row.join(",")).join("\n");
  const href = URL.createObjectURL(new Blob([`${text}\n`], { type: "text/csv" }));
  html("a", { href, download: `chamber_polarization${series[0].dataset === "real" ? "" : "_SYNTHETIC"}.csv` }).click();
}

$("map").append(...data.states.map(({ state, map_row, map_column }) =>
  html("button", { "data-state": state, style: `grid-area:${map_row}/${map_column}` }, html("b", {}, state), html("span", {}))));
Object.assign($("year"), { min: firstYear, max: lastYear, value: lastYear });
$("controls").addEventListener("input", ({ target }) => update({ [target.name]: target.name === "year" ? Number(target.value) : target.value }));
$("download").addEventListener("click", download);
document.addEventListener("click", ({ target }) => {
  const { state, sort } = target.closest("button")?.dataset ?? {};
  if (sort) update({ sort, direction: sort === view.sort ? -view.direction : ["name", "rank"].includes(sort) ? 1 : -1 });
  if (state) {
    update({ state });
    $("state").scrollIntoView({ block: "nearest" });
  }
});
addEventListener("resize", drawSeries);
update({ state: (rankings.find((row) => inView(row) && row.rank === 1) ?? series[0]).state });
