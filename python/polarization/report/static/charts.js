// Charts are drawn at the width that they are shown at, so that their text keeps its size.

const drawers = new WeakMap();

// `draw(width)` returns the chart's SVG, with its legend inside so that a download keeps it.
function setChart(figure, title, unit, draw, cautions = []) {
  figure.querySelector(".chart-cautions").textContent = cautions.length ? `Caution. ${cautions.join(" ")}` : "";
  figure.querySelector(".title").textContent = title;
  figure.querySelector(".unit").textContent = unit;
  drawers.set(figure, draw);
  return figure;
}
// `name` is what an address calls it, to embed it.
const newChart = (template, name, ...rest) => setChart(fill($(template).content.firstElementChild.cloneNode(true), { "data-chart": name }, []), ...rest);

function paintCharts(fixedWidth) {
  for (const figure of $(view.name).querySelectorAll("figure.chart:not(.fixed)")) {
    const plot = figure.querySelector(".plot");
    if (!plot.clientWidth) continue;
    const picture = drawers.get(figure)(fixedWidth ?? plot.clientWidth);
    picture.setAttribute("aria-label", figure.querySelector(".title").textContent);
    plot.replaceChildren(picture);
  }
}

const linear = ([from, to], [start, end]) => (value) => Number((start + ((value - from) / (to - from || 1)) * (end - start)).toFixed(1));
const label = (x, y, text, anchor = "start", kind = null) => svg("text", { x, y, "text-anchor": anchor, class: kind }, text);
const diamond = (x, y, tone = "") => svg("path", { class: `dot ${tone}`, d: `M${x},${y - 6}l6,6l-6,6l-6,-6z` });

// Round values that span `low` to `high` in at most `most` steps.
function ticksFor([low, high], most) {
  const step = [0.1, 0.2, 0.5, 1, 2, 5].find((size) => (high - low) / size <= most) ?? 10;
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, i) => (first + i) * step);
}

const SWATCHES = {
  line: () => svg("line", { class: "line", x2: 18 }),
  dashed: () => svg("line", { class: "line dashed", x2: 18 }),
  thin: () => svg("line", { class: "line thin", x2: 18 }),
  bands: () => [svg("rect", { class: "band", y: -7, width: 18, height: 14 }), svg("rect", { class: "band", y: -3.5, width: 18, height: 7 })],
  dot: () => svg("circle", { class: "dot", cx: 13, r: 4.5 }),
  ring: () => svg("circle", { class: "dot hollow", cx: 13, r: 4 }),
  diamond: () => diamond(12, 0),
  cross: () => label(13, 4, "×", "middle"),
  dagger: () => label(13, 4, "‡", "middle"),
  blank: () => svg("rect", { class: "tile blank", x: 4, y: -7, width: 14, height: 14 }),
  corner: () => [svg("rect", { class: "blank", x: 4, y: -7, width: 14, height: 14 }), svg("path", { class: "corner", d: "M10,-7h8v8z" })],
};

// The marks, with a legend of [swatch, tone, text] keys flowing under them.
function picture(width, height, marks, keys = [], role = "img") {
  let [x, y] = [0, height + 12];
  const legend = keys.filter(Boolean).map(([swatch, tone, text]) => {
    const size = 24 + textWidth(text);
    if (x && x + size > width) [x, y] = [0, y + 19];
    const key = svg("g", { transform: `translate(${x},${y})` }, svg("g", { class: tone }, SWATCHES[swatch]()), label(23, 4, text));
    x += size + 12;
    return key;
  });
  const whole = legend.length ? y + 10 : height;
  return svg("svg", { class: "drawn", role, width, height: whole, viewBox: `0 0 ${width} ${whole}` }, marks, legend);
}

// Runs of published or of estimated years. An estimated run takes in its neighbours, so lines join.
function runsOf(rows, estimated) {
  const runs = [];
  const beside = (row, offset) => rows.filter((other) => other.year === row.year + offset && !isEstimate(other));
  for (const row of rows.filter((each) => isEstimate(each) === estimated)) {
    if (runs.at(-1)?.at(-1).year !== row.year - 1) runs.push([]);
    runs.at(-1).push(row);
  }
  return estimated ? runs.map((run) => [...beside(run[0], -1), ...run, ...beside(run.at(-1), 1)]) : runs;
}

function describePoint(row) {
  if (row.is_stand_in) return "none, as one party held no seat";
  const range = row.lower_80 === null ? "" : `, 80% range ${fixed(row.lower_80)} to ${fixed(row.upper_80)}`;
  return `${fixed(row.value)} (${row.evidence === "projection" ? "projection" : isEstimate(row) ? "estimate" : row.is_partly_filled ? "published, but for a few chambers that we filled" : "published"}${range})`;
}

const valuesIn = (rows) => rows.filter((row) => !row.is_stand_in).flatMap((row) => [row.lower_95 ?? row.value, row.upper_95 ?? row.value]);

function drawLine({ rows, tone, estimateTone = tone, name, labelBelow }, x, y, year, right) {
  const real = rows.filter((row) => !row.is_stand_in);
  const path = (run, column = "value") => run.map((row) => `${x(row.year)},${y(row[column] ?? row.value)}`).join(" ");
  const estimates = runsOf(real, true).map((run) => [
    [95, 80].map((level) => svg("polygon", { class: "band", points: `${path(run, `upper_${level}`)} ${path([...run].reverse(), `lower_${level}`)}` })),
    svg("polyline", { class: "line dashed", points: path(run) }),
  ]);
  const dots = real.map((row) => svg("circle", {
    class: isEstimate(row) ? `dot hollow ${estimateTone}` : "dot",
    cx: x(row.year), cy: y(row.value), r: row.year === year ? 4 : isEstimate(row) ? 2.2 : 1.6,
  }));
  const crosses = rows.filter((row) => row.is_stand_in).map((row) => label(x(row.year), y(0) - 4, "×", "middle"));
  const chosen = inYear(real, year);
  const atEdge = chosen && x(year) >= right;
  const value = chosen && label(
    x(year) + (atEdge ? 8 : 0), y(chosen.value) + (atEdge ? 4 : labelBelow ? 18 : -10), fixed(chosen.value),
    atEdge ? "start" : "middle", `toned strong ${isEstimate(chosen) ? estimateTone : ""}`,
  );
  return svg("g", { class: tone, "data-line": name },
    svg("g", { class: estimateTone }, estimates),
    runsOf(real, false).map((run) => svg("polyline", { class: "line", points: path(run) })),
    dots, crosses, value);
}

// Lines over the years. `backdrop` is a thin line to compare with; `onYear` makes years clickable.
function lineChart({ width, lines, domain, keys, year, backdrop = [], sides = false, onYear, projectedFrom }) {
  const height = Math.round(Math.min(Math.max(width * 0.5, 210), 320));
  const [left, right, top, bottom] = [34, width - 60, 10, height - 24];
  const [from, to] = extent(lines.flatMap((line) => line.rows.map((row) => row.year)));
  const ticks = ticksFor(domain, 7);
  const [x, y] = [linear([from, to], [left + 4, right]), linear(extent(ticks), [bottom, top])];
  const shown = years.filter((each) => each >= from && each <= to);
  const every = 5 * Math.ceil((45 * shown.length) / (5 * (right - left)));
  const column = (right - left) / Math.max(shown.length - 1, 1);

  const axes = [
    ticks.map((tick) => [
      svg("line", { class: Math.abs(tick) < 1e-9 ? "axis" : "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      label(left - 5, y(tick) + 4, fixed(tick, 1), "end"),
    ]),
    shown.filter((each) => (to - each) % every === 0).map((each) => label(x(each), height - 6, each, "middle")),
    projectedFrom < to && [
      svg("rect", { class: "band muted", x: x(projectedFrom + 0.5), y: top, width: right + 4 - x(projectedFrom + 0.5), height: bottom - top }),
      label(right + 7, bottom - 4, "Projected"),
    ],
    sides && [label(left + 4, top + 14, "↑ Right"), label(left + 4, bottom - 6, "↓ Left")],
    year >= from && year < to && svg("line", { class: "axis", x1: x(year), x2: x(year), y1: top, y2: bottom }),
  ];
  const behind = backdrop.filter((row) => row.year >= from).map((row) => `${x(row.year)},${y(row.value)}`).join(" ");
  const tips = shown.map((each) => {
    const values = lines.flatMap((line) => line.rows.filter((row) => row.year === each).map((row) => `${line.name}: ${describePoint(row)}`));
    const target = svg("rect", { class: "target", x: x(each) - column / 2, y: top, width: column, height: bottom - top }, svg("title", {}, [each, ...values].join("\n")));
    if (onYear && each <= lastYear) target.addEventListener("click", () => onYear(each));
    return target;
  });
  const marks = [axes, behind && svg("polyline", { class: "line thin muted", points: behind }), lines.map((line) => drawLine(line, x, y, year, right)), tips];
  return picture(width, height, marks, keys);
}

// The two charts that a state and the nation share.
function levelChart({ rows, name, backdrop = [], backdropName, ...options }) {
  const hasEstimates = rows.some((row) => isEstimate(row) && !row.is_stand_in);
  const keys = [
    ["line", "published", "Published"],
    hasEstimates && ["dashed", "estimated", "Our estimate"],
    hasEstimates && ["bands", "estimated", "80% and 95% ranges"],
    backdrop.length && ["thin", "muted", backdropName],
    rows.some((row) => row.is_stand_in) && ["cross", "muted", "One party held no seat"],
  ];
  return lineChart({ lines: [{ rows, name, tone: "published", estimateTone: "estimated" }], backdrop, keys, ...options });
}

function partiesChart({ rowsOf, domain: [low, high], ...options }) {
  const lines = Object.entries(PARTIES).map(([party, name]) => ({ rows: rowsOf(party), name, tone: party, labelBelow: party === "democratic" }));
  const hasEstimates = lines.some((line) => line.rows.some(isEstimate));
  const keys = [
    ...lines.map((line) => ["line", line.tone, line.name]),
    hasEstimates && ["dashed", "muted", "Our estimate"],
    hasEstimates && ["bands", "muted", "80% and 95% ranges"],
  ];
  // The margin leaves room to label the two sides.
  const margin = 0.08 * (high - low);
  return lineChart({ lines, keys, sides: true, domain: [low - margin, high + margin], ...options });
}

// A left-to-right axis along `y`. Returns its scale and its marks.
function spectrum(width, domain, top, y) {
  const ticks = ticksFor(domain, width / 55);
  const x = linear(extent(ticks), [16, width - 16]);
  const marks = [
    ticks.map((tick) => [
      svg("line", { class: Math.abs(tick) < 1e-9 ? "axis" : "grid", x1: x(tick), x2: x(tick), y1: top, y2: y }),
      label(x(tick), y + 15, fixed(tick, 1), "middle"),
    ]),
    label(0, y + 31, "← Left"),
    label(width, y + 31, "Right →", "end"),
  ];
  return [x, marks];
}

// Both party medians on a spectrum, joined, with a note above or below.
function dumbbell(x, y, [left, right], note, width, noteY) {
  const half = textWidth(note) / 2;
  const middle = Math.min(Math.max(x((left + right) / 2), half), width - half);
  return [
    svg("rect", { class: "backing", x: middle - half, y: noteY - 11, width: 2 * half, height: 15 }),
    svg("line", { class: "line muted", x1: x(left), x2: x(right), y1: y, y2: y }),
    [["democratic", left], ["republican", right]].map(([tone, value]) => diamond(x(value), y, tone)),
    label(middle, noteY, note, "middle", "ink"),
  ];
}
