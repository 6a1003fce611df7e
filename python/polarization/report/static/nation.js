// The national view's two charts.

function showNation() {
  const { name, unit } = MEASURES[view.measure];
  // One filled chamber in 99 does not make a year an estimate, but the note owns up to it.
  const all = (key) => records("point", data.nation[key]);
  const rowsOf = (key) => all(key).map((row) => (row.status === "filled" ? { ...row, status: "published", is_partly_filled: true } : row));
  const noted = (text, key) => text + (all(key).some((row) => row.status === "filled") ? " Some published years include a few chambers that we filled." : "");
  const rows = rowsOf(view.measure);
  setChart($("median-chamber"), `${name} in the median state chamber`, noted(unit, view.measure),
    (width) => levelChart({ width, rows, name, year: rows.at(-1).year, domain: extent([0, ...valuesIn(rows)]) }));

  const sides = extent([0, ...valuesIn(Object.keys(PARTIES).flatMap(rowsOf))]);
  setChart($("average-parties"), "Each party's median member, averaged over chambers", noted(LEFT_TO_RIGHT, "republican"),
    (width) => partiesChart({ width, rowsOf, year: rowsOf("democratic").at(-1)?.year, domain: sides }));
}
