"""Presidential returns by state, as the MIT Election Data and Science Lab publishes them."""

import pandas as pd
import pyarrow as pa

from polarization.sources.chambers import party_of
from polarization.sources.kind import FEATURES, Kind, Reading
from polarization.sources.publishers import list_cells
from polarization.sources.tabular import cells, checks
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import Grid
from polarization.sources.tabular.table import Table

# Files from before 2020 have only "party".
_PARTY = ("party_simplified", "party", "party_detailed")
_VOTES = ("candidatevotes", "votes")
_MAJOR = {"democratic": "democrat", "republican": "republican"}


def read(grid: Grid, context: Context) -> pd.DataFrame | None:
    table = Table.find(
        grid, lambda names: "office" in names and names & {*_PARTY} and names & {*_VOTES}
    )
    if table is None:
        return None
    offices = table.text(table.need("office"))
    is_president = offices.str.contains("president", case=False)
    county = table.index("county", "county_name", "county_fips", "precinct")
    is_legislative = any(list_cells.office(text).chamber for text in offices.unique())
    if is_legislative and (county is not None or not is_president.any()):
        return None
    if not is_president.any():
        raise table.header_error("these returns are for another office than president.")
    if county is not None:
        raise table.header_error(f'"{table.header[county]}" shows county rows. Bring whole states.')
    table = table.keep(is_president)
    table, states = table.state_rows(table.need("state_po", "state"), context)
    (votes,) = table.numbers([table.need(*_VOTES)]).values()
    checks.counts(grid, "votes", votes)

    def optional(name: str) -> pd.Series | str:
        return "" if (index := table.index(name)) is None else table.text(index).str.lower()

    rows = pd.DataFrame(
        {
            "state": states,
            "year": table.years(context),
            "party": cells.by_value(table.text(table.need(*_PARTY)), _party),
            "writein": optional("writein"),
            "candidate": optional("candidate"),
            "votes": votes,
        }
    )
    rows["is_write_in"] = rows.writein.isin(["true", "t", "1", "1.0", "yes"])
    if rows.groupby("year").state.nunique().min() < 45:
        context.note("A state's lean is measured against the others, so a year needs nearly all.")
    return _without_swaps(grid, rows, context)


def _party(text: str) -> str:
    return _MAJOR.get(party_of(text) or "", text.lower())


def _without_swaps(grid: Grid, rows: pd.DataFrame, context: Context) -> pd.DataFrame:
    """An early edition of MIT's file has the two nominees under each other's party in one state."""
    named = rows[rows.party.isin(_MAJOR.values()) & (rows.candidate != "") & ~rows.is_write_in]
    is_democrat = (named.party == "democrat").astype("float64")
    usual = is_democrat.groupby([named.year, named.candidate]).transform("mean")
    swapped = named[(is_democrat - usual).abs() > 0.8]
    context.refuse_rows(
        f'{grid.where(line)}: "{candidate}" is a {party} in {state} in {year}, and of the other '
        "party elsewhere. Mend the party, or download the newest edition."
        for line, candidate, party, state, year in swapped[
            ["candidate", "party", "state", "year"]
        ].itertuples()
    )
    elections = pd.MultiIndex.from_frame(rows[["state", "year"]])
    return rows[~elections.isin(list(zip(swapped.state, swapped.year, strict=True)))]


def _votes_by_party(reading: Reading) -> pd.DataFrame:
    rows = reading.rows
    feature = rows.party.replace("", "other").mask(rows.is_write_in, "write_in") + "_votes"
    votes = (
        rows.assign(feature=feature).groupby(["state", "year", "feature"]).votes.sum(min_count=1)
    )
    return votes.dropna().reset_index(name="value")[FEATURES.names]


_RETURNS = pa.schema(
    {
        "state": pa.string(),
        "year": pa.int32(),
        "party": pa.string(),
        "is_write_in": pa.bool_(),
        "votes": pa.int64(),
    }
)
KINDS = (
    Kind(
        "presidential_returns",
        "presidential returns",
        "elections",
        {"presidential_returns": _RETURNS},
        read_grid=read,
        preview=_votes_by_party,
    ),
)
