"""A state's sitting members, as Open States serves them in a CSV file."""

import re
from pathlib import Path

import pandas as pd

from polarization.errors import InputError
from polarization.sources import chambers, districts
from polarization.sources.kind import Kind, Rows, chambers_as_features
from polarization.sources.publishers import rosters, seats
from polarization.sources.tabular import cells, places
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import Grid
from polarization.sources.tabular.table import YEAR_HEADERS, Table


def read(grid: Grid, context: Context) -> Rows | None:
    table = Table.find(grid, lambda names: {"current_party", "current_chamber"} <= names)
    if table is None:
        return None
    table = table.keep(table.text(table.need("current_chamber")) != "")
    table.check_widths()
    # Open States gives neither, but a user may have added them.
    if (index := table.index("state")) is None:
        states = pd.Series(context.stated.state or _state(grid, context), grid.lines[table.rows])
    else:
        table, states = table.state_rows(index, context)
    has_years = table.index(*YEAR_HEADERS) is not None
    members = pd.DataFrame(
        {
            "state": states.astype("str"),
            "year": table.years(context) if has_years else context.find_year(grid),
            "chamber": seats.chambers_in(table, table.need("current_chamber")),
            "id": _optional(table, "id"),
            "party": cells.by_value(table.text(table.need("current_party")), chambers.party_of),
            "as_of": context.stated.fetched_on,
        }
    )
    members = chambers.checked_roster(members.assign(**_people(table, states)), context)
    return {"seats": chambers.count_seats(members), "rosters": _identified(members, context)}


def _optional(table: Table, column: str) -> pd.Series:
    """A column's text, null where a cell is empty or the file has no such column."""
    if (index := table.index(column)) is None:
        return pd.Series(None, table.grid.lines[table.rows], "str")
    return table.text(index).replace("", None)


def _people(table: Table, states: pd.Series) -> dict[str, object]:
    """What linking needs. The other columns are contact details, and are not kept."""
    family = _optional(table, "family_name")
    in_parts = _optional(table, "given_name") + " " + family
    named = _optional(table, "current_district").fillna("")
    return {
        "name": _optional(table, "name").fillna(in_parts),
        "family_name": family,
        "other_names": in_parts,
        "since": None,
        "district": list(map(districts.normalize, states, named)),
    }


def _identified(members: pd.DataFrame, context: Context) -> pd.DataFrame:
    """With no names, nobody can be told from a newcomer, and the file gives seats alone."""
    if members.name.notna().all():
        return members
    context.note("Some members have no name, so it gives seats by party but not who holds them.")
    return members[:0]


def _state(grid: Grid, context: Context) -> str:
    stem = re.sub(r"[\W_\d]+", " ", Path(grid.part or context.name).stem).strip()
    names = [stem, *named] if len(named := places.named_in(stem)) == 1 else [stem]
    state = next(filter(None, map(places.resolve, [*names, *stem.split()[:1]])), None)
    if state is None or state == places.TOTAL:
        raise InputError(
            f"{grid.place}: the roster has no state column, and its name gives no state. "
            "Give it with --state."
        )
    if state == places.NOT_A_STATE:
        raise InputError(f"{grid.place}: this roster is not for one of the 50 states.")
    return state


KINDS = (
    Kind(
        "current_roster",
        "a roster of sitting members",
        "seats",
        {"seats": seats.SEATS, "rosters": rosters.ROSTERS},
        read_grid=read,
        key=tuple(chambers.KEY),
        preview=chambers_as_features,
    ),
)
