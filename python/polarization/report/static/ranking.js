// The ranking, in the map's year.

// Each column's first order. A change sorts by its size, so a large fall is as high as a large rise.
const ORDERS = {
  name: { key: (row) => row.name, descends: false },
  rank: { key: (row) => row.rank, descends: false },
  value: { key: (row) => row.value, descends: true },
  change: { key: (row) => (row.change_10y === null ? null : Math.abs(row.change_10y)), descends: true },
};

function sortRows(rows, column, descends) {
  const { key } = ORDERS[column];
  const known = rows.filter((row) => key(row) !== null);
  known.sort((a, b) => (descends ? -1 : 1) * (key(a) > key(b) ? 1 : key(a) < key(b) ? -1 : 0));
  return [...known, ...rows.filter((row) => key(row) === null)];
}

const hasNoChange = (row) => row.is_stand_in || hasCaution(row, "no_party_at_start");

function rankingRow(row) {
  const cell = (show, column, bounds) => {
    const [lower, upper] = [row[`${bounds}lower_80`], row[`${bounds}upper_80`]];
    const hasRange = lower !== null && lower !== upper && !row.is_stand_in;
    return html("td", {}, html("span", {}, row[column] === null ? "–" : show(row[column])), " ", html("small", {}, hasRange && `${show(lower)} to ${show(upper)}`));
  };
  return html("tr", { class: row.state === view.state ? "chosen" : null },
    html("th", { scope: "row" }, html("a", { id: `row-${row.state}`, href: briefOf(row.state) }, row.name),
      view.year === lastYear && leadYears.length > 1 && ` ${row.year}`,
      row.cautions.length > 0 && html("small", { class: "caution" }, ` † ${row.cautions.map(([, label]) => label).join("; ")}`)),
    cell(String, "rank", "rank_"), cell(fixed, "value", ""), cell(signed, "change_10y", "change_10y_"));
}

function showRanking() {
  showMap();
  const column = view.sort.replace("-", "");
  const descends = ORDERS[column].descends !== view.sort.startsWith("-");
  const rows = sortRows(peersIn(view).map((row) => ({ ...row, ...(hasNoChange(row) && { change_10y: null, change_10y_lower_80: null }), ...(row.is_stand_in && { value: null, rank: null }) })), column, descends);
  const measure = MEASURES[view.measure].name.toLowerCase();
  const estimated = rows.filter(isEstimate);

  $("ranks-title").textContent = `${rows.length} state ${view.chamber}s by ${estimated.length === rows.length ? "estimated " : ""}${measure}, ${yearName(view.year)}`;
  const order = { name: "name", rank: "rank", value: "points", change: "the size of the ten-year change" }[column];
  const way = column === "name" ? (descends ? "Z to A" : "A to Z") : descends ? "largest first" : "smallest first";
  $("ranks-note").textContent = `In order of ${order}, ${way}. Rank 1 is the most polarized.` + (estimated.length
    ? " Small figures are 80% ranges. Where two states' ranks overlap, do not call one more polarized than the other."
    : ` The ${measure}s for ${view.year} are published.${rows.some((row) => row.change_10y_lower_80 !== null) ? " A change with a small figure, its 80% range, starts from a year that we estimated." : ""}`);
  $("ranks-footnote").textContent = [
    "The ten-year change sorts by size, whether up or down.",
    estimated.length && estimated.length < rows.length && `Estimated, not published: ${estimated.map((row) => row.name).join(", ")}.`,
    rows.some((row) => row.cautions.length) && "† Read the caution below before quoting the row.",
  ].filter(Boolean).join(" ");
  $("ranks-cautions").replaceChildren(...rows.filter((row) => row.cautions.length).sort((a, b) => a.name.localeCompare(b.name))
    .map((row) => html("div", {}, html("dt", {}, `† ${row.name}`), html("dd", {}, cautionsOf(row).join(" ")))));
  $("ranks").tBodies[0].replaceChildren(...rows.map(rankingRow));
  for (const button of $("ranks").querySelectorAll("[data-sort]")) {
    button.parentNode.setAttribute("aria-sort", button.dataset.sort !== column ? "none" : descends ? "descending" : "ascending");
  }
}
