"""Seats by party: NCSL's tables, or a plain table."""

import re

import pandas as pd
import pyarrow as pa

from polarization.common.errors import InputError
from polarization.sources.chambers import KEY, PARTIES, chamber_of, checked_seats, party_of
from polarization.sources.kind import FEATURES, Kind, Reading, Rows, chambers_as_features
from polarization.sources.publishers import own
from polarization.sources.tabular import cells, checks, features, figures, layout
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import Grid, slug
from polarization.sources.tabular.table import Table

_PARTY_HEADERS = {
    "democrats": "d|dems?|democrats?|democratic",
    "republicans": "r|reps?|gop|republicans?",
    "others": "others?|ind|independents?",
}
_CHAMBER_HEADER = "house|senate|sen|assembly|lower|upper"
# Columns that only add up the parties, or count empty seats.
_TOTAL_HEADER = r"(.*_)?(totals?|tot|vacant|vacanc(y|ies)|undecided)(_.*)?|seats"
_COUNTED_AS: dict[str | None, str] = {"democratic": "democrats", "republican": "republicans"}
_LISTING = r"(?i)\d+ ?[a-z.]*([,;+] ?\d+ ?[a-z.]*)*"


def read(grid: Grid, context: Context) -> Rows | None:
    if by_party := Table.find(grid, lambda names: {"chamber", "party", "seats"} <= names):
        return _checked(grid, _spread_parties(by_party, context), context)
    table = Table.find(grid, lambda names: any(map(_seat_column, names)) and len(names) > 1)
    if table is None:
        return None
    chamber = table.index("chamber")
    columns = {i: found for i, name in enumerate(table.slugs) if (found := _seat_column(name))}
    # Party columns alone, with no chamber named, may as well be votes or registrations.
    columns = {i: found for i, found in columns.items() if found[0] or chamber is not None}
    if table.state_column is None or not {*PARTIES[:2]} <= {party for _, party in columns.values()}:
        return _from_features(grid, context)
    table, states = table.state_rows(table.state_column, context)
    counts = _counts(table, columns)
    is_whole = pd.concat(counts.values()).dropna() % 1 == 0
    if is_whole.empty or is_whole.mean() < 0.5:
        return None  # shares or scores under the same names

    keys = {"state": states, "year": _years(table, context)}
    named = None if chamber is None else chambers_in(table, chamber)
    rows = pd.concat(
        pd.DataFrame({**keys, "chamber": of or named, **_by_column(table, columns, counts, of)})
        for of in dict.fromkeys(of for of, _ in columns.values())
    )
    tables = {"seats": _checked(grid, rows, context)}
    totals = (i for i, name in enumerate(table.slugs) if re.fullmatch(_TOTAL_HEADER, name))
    if added := features.number_columns(table, context, {chamber, *columns, *totals}):
        others = {index: features.Column(table.header[index]) for index in added}
        tables["own_features"] = features.long_rows(table, states, context, others, named)
    return tables


def _years(table: Table, context: Context) -> pd.Series:
    if table.year_column is not None and "election" in table.slugs[table.year_column]:
        raise table.header_error(
            "seats are counted in the year that members sit, which is the year after their "
            'election. Give that year in a column named "year".'
        )
    return table.years(context)


def _counts(table: Table, columns: dict[int, tuple[str, str]]) -> dict[int, pd.Series]:
    """Each column's numbers. Cells that hold words, as NCSL's do, are read apart."""
    block = table.block(columns)
    is_other = block.column.isin([i for i, (_, party) in columns.items() if party == "others"])
    is_listing = (
        is_other & block.text.str.fullmatch(_LISTING) & ~block.text.str.fullmatch(r"\d+,0+")
    )
    is_none = block.text.str.contains(r"(?i)unicameral|non-?partisan")
    plain = block.assign(text=block.text.mask(is_listing | is_none, ""))
    values = figures.parse(table.grid, table.header, plain, {}, Context(""))
    values = values.fillna(block.text[is_listing].map(_members_in).astype("float64"))
    return {index: table.in_rows(block, values, index) for index in columns}


def _members_in(listing: str) -> int:
    """NCSL's "2, 1v" is two members and a vacant seat. "u" is undecided and "r" recalled."""
    parts = re.findall(r"(\d+) ?([a-z]*)", listing.lower())
    return sum(int(count) for count, mark in parts if not re.fullmatch("v|vac.*|u|und.*|r", mark))


def _by_column(
    table: Table, columns: dict[int, tuple[str, str]], counts: dict[int, pd.Series], chamber: str
) -> dict[str, pd.Series]:
    """One chamber's seats. Columns of independents and of other parties add up."""
    seats = {}
    for party in PARTIES:
        found = [counts[index] for index, column in columns.items() if column == (chamber, party)]
        if party != "others" and len(found) != 1:
            raise table.header_error(
                f"the {chamber or 'chamber'} needs one column of {party}, and has {len(found)}."
            )
        if found:
            seats[party] = pd.concat(found, axis=1).sum(axis=1, min_count=1)
    # NCSL leaves the cell empty where there are no others.
    if "others" in seats and "total_seats" in table.slugs:
        seats["others"] = seats["others"].fillna(0)
    return seats


def _from_features(grid: Grid, context: Context) -> pd.DataFrame | None:
    """Seats from a long table whose features are all like `house_democrats`; else None."""
    table = layout.find_table(grid)
    if (
        table is None
        or table.index(*own.LABEL_HEADERS) is None
        or (rows := own.read(grid, context)) is None
    ):
        return None
    named = {feature: _seat_column(feature) for feature in rows.feature.unique()}
    parts = {feature: found for feature, found in named.items() if found and found[0]}
    if len(parts) < len(named):
        if parts:
            context.note(
                f"Read {', '.join(parts)} as features. To give the nowcast seats, add them in a "
                "file of their own."
            )
        return None
    chambers, parties = zip(*rows.feature.astype(str).map(parts), strict=True)
    long = rows.assign(chamber=chambers, party=parties).drop(columns="feature")
    return _checked(grid, _by_party(checks.one_per_key(grid, long, [*KEY, "party"])), context)


def _seat_column(name: str) -> tuple[str, str] | None:
    """The chamber (empty if it names none) and the party that a column counts."""
    for party, spellings in _PARTY_HEADERS.items():
        pattern = rf"(?:({_CHAMBER_HEADER})_)?(?:{spellings})(?:_({_CHAMBER_HEADER}))?(?:_seats)?"
        if match := re.fullmatch(pattern, name):
            return chamber_of(match[1] or match[2] or "") or "", party
    return None


def _spread_parties(table: Table, context: Context) -> pd.DataFrame:
    """A table with a row for each party in each chamber."""
    state = table.state_column
    table, states = table.state_rows(table.need("state") if state is None else state, context)
    party, seats = table.text(table.need("party")), table.need("seats")
    rows = pd.DataFrame(
        {
            "state": states,
            "year": _years(table, context),
            "chamber": chambers_in(table, table.need("chamber")),
            "party": cells.by_value(party, slug),
            "seats": table.numbers([seats])[seats],
        }
    )
    checks.counts(table.grid, "seats", rows.seats)
    is_no_party = rows.party.str.match(r"total|all$|vacan")
    context.skipped("rows that count no party", party[is_no_party].unique())
    rows = rows[~is_no_party]
    # Minor parties add up, but a major one has one row however it is spelt.
    counted_as = cells.by_value(rows.party, lambda name: _COUNTED_AS.get(party_of(name), "others"))
    rows = rows.assign(party=counted_as.where(counted_as != "others", rows.party))
    rows = checks.one_per_key(table.grid, rows, [*KEY, "party"])
    return _by_party(rows.assign(party=counted_as, value=rows.seats))


def _by_party(long: pd.DataFrame) -> pd.DataFrame:
    """A column for each party, from rows of `party` and `value`."""
    by_party = long.groupby([*KEY, "party"], observed=True).value.sum(min_count=1)
    seats = by_party.reset_index().pivot(index=KEY, columns="party", values="value")
    seats["line"] = long.assign(line=long.index).groupby(KEY, observed=True).line.min()
    return seats.reset_index().set_index("line")


def chambers_in(table: Table, index: int) -> pd.Series:
    text = table.text(index)
    chambers = cells.by_value(text, chamber_of)
    cells.refuse_first(
        table.grid,
        chambers.isna(),
        lambda line: f'"{text[line]}" is not a chamber. Use house or senate.',
    )
    return chambers


def _checked(grid: Grid, rows: pd.DataFrame, context: Context) -> pd.DataFrame:
    rows = rows.reindex(columns=[*KEY, *PARTIES]).rename_axis(columns=None)
    for party in PARTIES:
        checks.counts(grid, party, rows[party])
    # Nebraska's house, and years that the table leaves blank.
    rows = rows[rows[list(PARTIES)].sum(axis=1) > 0]
    if rows.empty:
        raise InputError(f"{grid.place}: the table gives no seat counts.")
    if (rows.democrats.isna() != rows.republicans.isna()).any():
        context.note("Some rows count one major party only. The nowcast needs both, 0 included.")
    return checked_seats(checks.one_per_key(grid, rows, KEY), context, grid.where)


def _preview(reading: Reading) -> pd.DataFrame:
    seats, added = chambers_as_features(reading), reading.tables["own_features"].to_pandas()
    return pd.concat([seats.astype({"value": object}), added]) if len(added) else seats


SEATS = pa.schema(
    {"state": pa.string(), "year": pa.int32(), "chamber": pa.string()}
    | dict.fromkeys(PARTIES, pa.int32())
)
KINDS = (
    Kind(
        "seats",
        "seats by party",
        "seats",
        {"seats": SEATS, "own_features": FEATURES},
        read_grid=read,
        key=tuple(KEY),
        preview=_preview,
    ),
)
