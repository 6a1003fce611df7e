// A chart as a file that stands alone: light colours, with its title, unit, source and date.

const DOWNLOAD_WIDTH = 720;
const MARGIN = 24;
const PAINT = [
  "fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin", "opacity",
  "font-family", "font-size", "font-weight", "paint-order",
];

function save(blob, name, extension) {
  const slug = name.normalize("NFD").toLowerCase().replace(/[\p{M}']/gu, "").match(/[a-z0-9_]+/g).join("-");
  const href = URL.createObjectURL(blob);
  html("a", { href, download: `${slug}${data.is_sample ? "_SYNTHETIC" : ""}.${extension}` }).click();
}

// A copy of the chart whose every element carries its own paint, since the file has no style sheet.
function painted(figure) {
  const chart = drawers.get(figure)?.(DOWNLOAD_WIDTH) ?? figure.querySelector(".plot svg").cloneNode(true);
  chart.querySelectorAll(".target").forEach((target) => target.remove());
  const stage = document.body.appendChild(html("div", { class: "light" }, chart));
  const parts = [...chart.querySelectorAll("text, line, polyline, polygon, path, rect, circle")];
  const styles = parts.map((part) => PAINT.map((name) => [name, getComputedStyle(part).getPropertyValue(name)]));
  stage.remove();
  parts.forEach((part, i) => styles[i].forEach(([name, value]) => part.setAttribute(name, value)));
  chart.querySelectorAll("a").forEach((link) => link.replaceWith(svg("g", { transform: link.getAttribute("transform") }, ...link.children)));
  return chart;
}

function standAlone(figure) {
  const chart = painted(figure);
  const { width, height } = chart.viewBox.baseVal;
  const scale = Math.min(DOWNLOAD_WIDTH / width, 1.5);
  const inner = Math.round(width * scale);
  let y = MARGIN;

  function paragraph(selector, size, weight, colour) {
    const lines = [];
    for (const word of figure.querySelector(selector).textContent.split(" ")) {
      if (lines.length && textWidth(`${lines.at(-1)} ${word}`, size, weight) <= inner) lines[lines.length - 1] += ` ${word}`;
      else lines.push(word);
    }
    const spans = lines.map((line) => svg("tspan", { x: MARGIN, y: (y += size * 1.35) - size * 0.35 }, `${line} `));
    y += 6;
    return svg("text", { "font-size": size, "font-weight": weight, fill: colour }, spans);
  }

  const heading = [paragraph(".title", 20, 700, "#211d27"), paragraph(".unit", 13, 400, "#5c5666")];
  const body = svg("g", { transform: `translate(${MARGIN},${y + 6}) scale(${scale})` }, ...chart.children);
  const middle = y + (height * scale) / 2;
  y += height * scale + 18;
  const caution = figure.querySelector(".chart-cautions").textContent && paragraph(".chart-cautions", 12, 400, "#211d27");
  const source = paragraph(".source", 11, 400, "#5c5666");
  const size = { width: inner + 2 * MARGIN, height: Math.round(y + MARGIN - 8) };
  const stamp = data.is_sample && svg("text", {
    x: size.width / 2, y: middle, "text-anchor": "middle", "font-size": size.width / 13, "font-weight": 700,
    fill: "#c77700", "fill-opacity": 0.45, transform: `rotate(-15 ${size.width / 2} ${middle})`,
  }, "SYNTHETIC SAMPLE");
  return svg("svg", { ...size, viewBox: `0 0 ${size.width} ${size.height}`, "font-family": FONT },
    svg("rect", { ...size, fill: "white" }), heading, body, caution, source, stamp);
}

async function downloadChart(figure, format) {
  const name = figure.querySelector(".title").textContent;
  const text = new XMLSerializer().serializeToString(standAlone(figure));
  if (format === "svg") return save(new Blob([text], { type: "image/svg+xml" }), name, format);
  const image = html("img", { src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}` });
  await image.decode();
  const canvas = html("canvas", { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => save(blob, name, format));
}

// Only the cautions need quoting: every other cell is a number or one of our own codes.
function downloadTable() {
  const columns = data.columns.downloaded;
  const last = ["is_stand_in", ...data.columns.ranked];
  const quoted = (row) => `"${cautionsOf(row).join(" ").replaceAll('"', '""')}"`;
  const rows = allSeries.flatMap(({ state, chamber, measure, rows: own }) =>
    own.map((row) => [state, chamber, measure, ...columns.map((name) => row[name]), data.release, data.dataset, quoted(row), ...last.map((name) => row[name])]));
  const lines = [["state", "chamber", "measure", ...columns, "release", "dataset", "caution", ...last], ...rows].map((row) => `${row.join(",")}\n`);
  save(new Blob(lines, { type: "text/csv" }), "chamber_polarization", "csv");
}
