// The tile map. Its colours run evenly over the measure's whole range, the same in every year.

const RAMP = data.ramp.map((colour) => colour.match(/\w\w/g).map((pair) => parseInt(pair, 16)));
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// The colour at a share of the ramp, and the ink that is easier to read on it.
function shade(share) {
  const position = share * (RAMP.length - 1);
  const step = Math.min(Math.floor(position), RAMP.length - 2);
  const channels = RAMP[step].map((start, i) => Math.round(start + (position - step) * (RAMP[step + 1][i] - start)));
  const luminance = channels.reduce((sum, value, i) => sum + [0.2126, 0.7152, 0.0722][i] * ((value / 255 + 0.055) / 1.055) ** 2.4, 0);
  return { colour: `rgb(${channels})`, ink: luminance > 0.179 ? "black" : "white" };
}

function drawTile({ state, name, row, column }, value, size, shareOf, isTabStop) {
  const { colour, ink } = value && !value.is_stand_in ? shade(shareOf(value.value)) : {};
  const shown = value ? (value.is_stand_in ? "‡" : fixed(value.value)) : "–";
  const text = (y, content, weight) => svg("text", {
    x: size / 2, y: size * y, "text-anchor": "middle",
    style: `font-size:${Math.max(Math.min(size * 0.27, 15), 9.5)}px;font-weight:${weight};${ink ? `fill:${ink}` : ""}`,
  }, content);
  const mark = size * 0.2;
  return svg("a", {
    id: `tile-${state}`, href: briefOf(state), tabindex: isTabStop ? 0 : -1, "data-state": state,
    class: state === view.state ? "chosen" : null, transform: `translate(${(column - 1) * size},${(row - 1) * size})`,
  },
  svg("title", {}, `${name}: ${value ? describePoint(value) : `no ${view.chamber} figure`}`),
  svg("rect", { class: colour ? "tile" : "tile blank", x: 1, y: 1, width: size - 2, height: size - 2, fill: colour }),
  colour && isEstimate(value) && svg("path", { class: "corner", d: `M${size - 1 - mark},1h${mark}v${mark}z` }),
  text(0.46, state, 700), text(0.8, shown, 400));
}

function drawMap(width) {
  const values = new Map(peersIn(view).map((row) => [row.state, row]));
  const everyYear = allSeries.filter((series) => series.measure === view.measure).flatMap((series) => series.rows);
  const [low, high] = extent(everyYear.map((row) => row.value));
  const shareOf = (value) => (value - low) / (high - low || 1);
  const size = width / 11;
  const tabStop = view.state || [...states.keys()][0];
  const tiles = [...states.values()].map((state) => drawTile(state, values.get(state.state), size, shareOf, state.state === tabStop));

  const [top, length, steps] = [8 * size + 12, Math.min(width, 340), 60];
  const key = [
    Array.from({ length: steps }, (_, i) => svg("rect", { x: (i * length) / steps, y: top, width: length / steps + 0.5, height: 10, fill: shade(i / (steps - 1)).colour })),
    svg("rect", { class: "frame", y: top, width: length, height: 10 }),
    label(0, top + 25, fixed(low)),
    label(length / 2, top + 25, "Lowest to highest, of any chamber and year", "middle"),
    label(length, top + 25, fixed(high), "end"),
  ];
  const rows = [...values.values()];
  const keys = [
    rows.some(isEstimate) && ["corner", "muted", "Our estimate"],
    rows.some((row) => row.is_stand_in) && ["dagger", "muted", "One party held no seat"],
    values.size < states.size && ["blank", "muted", view.chamber === "senate" ? "No figure for this year"
      : values.size === states.size - 1 ? "Nebraska has no house" : "No figure this year, or no house (Nebraska)"],
  ];
  return picture(width, top + 30, [tiles, key], keys, "group");
}

function showMap() {
  const { name, unit } = MEASURES[view.measure];
  const labels = peersIn(view).filter((row) => row.cautions.length).map((row) => `${row.state}: ${row.cautions.map(([, text]) => text).join(", ")}`);
  const cautions = labels.length ? [`${labels.join("; ")}.`] : [];
  setChart($("map"), `${name} in state ${view.chamber}s, ${yearName(view.year)}`, `${unit} Darker is more polarized.`, drawMap, cautions);
}

// The map is one Tab stop. An arrow moves to the nearest state on that side.
$("map").addEventListener("keydown", (event) => {
  const from = states.get(event.target.dataset.state);
  if (!from || !(event.key in ARROWS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [down, across] = ARROWS[event.key];
  const ahead = (to) => (to.row - from.row) * down + (to.column - from.column) * across;
  const aside = (to) => Math.abs((to.row - from.row) * across + (to.column - from.column) * down);
  const distance = (to) => ahead(to) + 2 * aside(to);
  const [next] = [...states.values()].filter((to) => ahead(to) > 0).sort((a, b) => distance(a) - distance(b));
  if (!next) return;
  event.target.setAttribute("tabindex", -1);
  $(`tile-${next.state}`).setAttribute("tabindex", 0);
  $(`tile-${next.state}`).focus();
});
