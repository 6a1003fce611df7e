"""Seats by party: NCSL's workbooks, Open States' rosters, or a plain table."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from polarization.errors import InputError
from polarization.sources import cells, checks, own, places
from polarization.sources.grid import Grid
from polarization.sources.table import Context, Table

PARTIES = ("democrats", "republicans", "others")
_KEY = ["state", "year", "chamber"]
_PARTY_HEADERS = {
    "democrats": "d|dems?|democrats?|democratic",
    "republicans": "r|reps?|gop|republicans?",
    "others": "others?|ind|independents?",
}
_CHAMBERS = {
    **dict.fromkeys(["house", "lower", "assembly", "house of representatives"], "house"),
    **dict.fromkeys(["senate", "upper", "legislature"], "senate"),
}
_LARGEST_CHAMBER = 500


def read(grid: Grid, context: Context) -> pd.DataFrame | None:
    if roster := Table.find(grid, lambda names: {"current_party", "current_chamber"} <= names):
        return _checked(grid, _count_roster(roster, context))
    table = Table.find(grid, lambda names: any(map(_seat_column, names)) and len(names) > 2)
    if table is None or (state := own.state_column(table)) is None:
        return None
    columns = {i: found for i, name in enumerate(table.slugs) if (found := _seat_column(name))}
    chamber = table.index("chamber")
    # Party columns alone, with no chamber named, may as well be votes or registrations.
    columns = {i: found for i, found in columns.items() if found[0] or chamber is not None}
    if not {"democrats", "republicans"} <= {party for _, party in columns.values()}:
        return None
    table = _above_territories(table, state, context)
    table, states = table.state_rows(state, context)
    years = table.years(context)
    rows = pd.concat(
        pd.DataFrame(
            {
                "state": states,
                "year": years,
                "chamber": name or _chambers(table, table.need("chamber")),
                **{
                    party: _seats(table, i, party)
                    for i, (of, party) in columns.items()
                    if of == name
                },
            }
        )
        for name in dict.fromkeys(of for of, _ in columns.values())
    )
    return _checked(grid, rows)


def from_features(grid: Grid, rows: pd.DataFrame) -> pd.DataFrame | None:
    """Seats from a long table whose features are all like `house_democrats`; else None."""
    named = {feature: _seat_column(feature) for feature in rows.feature.unique()}
    parts = {feature: found for feature, found in named.items() if found and found[0]}
    if len(parts) < len(named):
        return None
    chambers, parties = zip(*rows.feature.astype(str).map(parts), strict=True)
    long = rows.assign(chamber=chambers, party=parties, line=rows.index)
    seats = long.pivot_table(index=_KEY, columns="party", values="value", observed=True)
    seats["line"] = long.groupby(_KEY, observed=True).line.min()
    return _checked(grid, seats.reset_index().set_index("line"))


def _seat_column(name: str) -> tuple[str, str] | None:
    """The chamber (empty if it names none) and the party that a column counts."""
    for party, spellings in _PARTY_HEADERS.items():
        if match := re.fullmatch(rf"(?:(house|senate)_)?(?:{spellings})(?:_seats)?", name):
            return match[1] or "", party
    return None


def _above_territories(table: Table, state: int, context: Context) -> Table:
    """NCSL puts the territories in a second table, with other columns, below the first."""
    below = table.text(state).str.contains(r"(?i)territories$").cummax()
    if below.any():
        context.note("Skipped the table of DC and the territories.")
    return replace(table, rows=table.rows[~below.to_numpy()])


def _chambers(table: Table, index: int) -> pd.Series:
    text = table.text(index)
    chambers = text.str.lower().map(_CHAMBERS)
    cells.refuse_first(
        table.grid,
        chambers.isna(),
        lambda line: f'"{text[line]}" is not a chamber. Use house or senate.',
    )
    return chambers


def _seats(table: Table, index: int, party: str) -> pd.Series:
    text = table.text(index).str.replace(r"(?i).*(unicameral|non-?partisan).*", "", regex=True)
    if party == "others" and "total_seats" in table.slugs:
        # NCSL writes "2, 1v": two members and a vacant (or undecided, or recalled) seat.
        members = text.str.replace(r"(?i)\d+\s*(v|vacant|u|undecided|r)\b", "", regex=True)
        return members.str.findall(r"\d+(?:\.\d+)?").map(lambda found: sum(map(float, found)))
    mark = cells.decimal_mark(table.grid, [text])
    return cells.numbers(table.grid, table.header[index], text, mark, None)


def _count_roster(table: Table, context: Context) -> pd.DataFrame:
    stem = re.sub(r"[\W_\d]+", " ", Path(table.grid.part or context.name).stem).strip()
    state = next(filter(None, map(places.resolve, [stem, *stem.split()[:1]])), None)
    if state in (None, places.TOTAL):
        raise InputError(
            f"{table.grid.place}: a roster's state is in its name only, and this name gives none. "
            "Name it by the postal code, as in oh.csv."
        )
    if state == places.NOT_A_STATE:
        raise InputError(f"{table.grid.place}: this roster is not for one of the 50 states.")
    table = table.keep(table.text(table.need("current_chamber")) != "")
    table.check_widths()
    # Fusion tickets list several parties, and Minnesota's is Democratic-Farmer-Labor.
    major = (
        table.text(table.need("current_party")).str.lower().str.extract("(democrat|republican)")[0]
    )
    members = pd.DataFrame(
        {
            "chamber": _chambers(table, table.need("current_chamber")),
            "party": (major + "s").fillna("others"),
        }
    )
    seats = pd.crosstab(members.chamber, members.party).reindex(columns=PARTIES, fill_value=0)
    seats = seats.reset_index().assign(state=state, year=context.find_year(table.grid))
    return seats.set_axis([table.grid.lines[table.header_at]] * len(seats))


def _checked(grid: Grid, rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.reindex(columns=[*_KEY, *PARTIES]).rename_axis(columns=None)
    for party in PARTIES:
        checks.counts(grid, party, rows[party])
        checks.within(grid, f"the number of {party}", rows[party], 0, _LARGEST_CHAMBER)
    # Nebraska's house, and years that the table leaves blank.
    rows = rows[rows[list(PARTIES)].sum(axis=1) > 0]
    if rows.empty:
        raise InputError(f"{grid.place}: the table gives no seat counts.")
    return checks.one_per_key(grid, rows, _KEY).astype(dict.fromkeys(PARTIES, "Int64"))
