"""A state's sitting members, as Open States serves them in a CSV file."""

import re
from datetime import date
from pathlib import Path

import pandas as pd

from polarization.common.errors import InputError
from polarization.sources import chambers, districts, election_calendar
from polarization.sources.kind import Kind, Rows, chambers_as_features, summarize_features
from polarization.sources.publishers import rosters, seats
from polarization.sources.tabular import cells, places
from polarization.sources.tabular.context import Context, first_few
from polarization.sources.tabular.grid import Grid
from polarization.sources.tabular.table import PLAIN_STATE_HEADERS, YEAR_HEADERS, Table


def read(grid: Grid, context: Context) -> Rows | None:
    table = Table.find(grid, lambda names: {"current_party", "current_chamber"} <= names)
    if table is None:
        return None
    table = table.keep(table.text(table.need("current_chamber")) != "")
    table.check_widths()
    # Open States gives no state and no year, but a user may have added them.
    table, states = states_of(table, context)
    chamber = seats.chambers_in(table, table.need("current_chamber"))
    members = pd.DataFrame(
        {
            "state": states,
            "year": _years(table, states, chamber, context),
            "chamber": chamber,
            "id": column(table, "id"),
            "party": cells.by_value(table.text(table.need("current_party")), chambers.party_of),
            "as_of": as_of(table, context),
        }
    )
    members = chosen(members.assign(**_people(table, states)), context)
    members = chambers.checked_roster(members, context)
    return {"seats": chambers.count_seats(members), "rosters": _identified(members, context)}


def _years(table: Table, states: pd.Series, chamber: pd.Series, context: Context) -> object:
    """A fetched chamber counts for next year once it has voted in this one."""
    if table.index(*YEAR_HEADERS) is not None:
        return table.years(context)
    if context.stated.year or not (day := context.stated.fetched_on):
        return context.find_year(table.grid)
    is_after = day > election_calendar.day(day.year)
    return [
        day.year + (is_after and election_calendar.votes_in(*seat, day.year))
        for seat in zip(states, chamber, strict=True)
    ]


def column(table: Table, *headers: str) -> pd.Series:
    """A column's text, null where a cell is empty or the file has no such column."""
    if (index := table.index(*headers)) is None:
        return pd.Series(None, table.grid.lines[table.rows], "str")
    return table.text(index).replace("", None)


def _people(table: Table, states: pd.Series) -> dict[str, object]:
    """What linking needs. The other columns are contact details, and are not kept."""
    family = column(table, "family_name")
    in_parts = column(table, "given_name") + " " + family
    named = column(table, "current_district").fillna("")
    return {
        "name": column(table, "name").fillna(in_parts),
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


def states_of(
    table: Table, context: Context, in_offices: pd.Series | None = None
) -> tuple[Table, pd.Series]:
    """Each row's state: from its column or its office, or else from --state or the file's name."""
    if (index := table.index(*PLAIN_STATE_HEADERS)) is not None:
        table, states = table.state_rows(index, context)
        return table, states.astype("str")
    if in_offices is not None and in_offices.notna().all():
        return table, in_offices.astype("str")
    state = _named_state(table, context)
    if state is None:
        raise InputError(
            f"{table.grid.place}: the roster has no state column, and its name gives no state. "
            "Give it with --state."
        )
    if state == places.NOT_A_STATE:
        raise InputError(f"{table.grid.place}: this roster is not for one of the 50 states.")
    return table, pd.Series(state, table.grid.lines[table.rows], "str")


def _named_state(table: Table, context: Context) -> str | None:
    if context.stated.state:
        return context.stated.state
    for name in (table.grid.part, context.name):
        stem = re.sub(r"[\W_\d]+", " ", Path(name).stem).strip()
        # Past the first word, "in" and "or" are only words.
        words = [w for at, w in enumerate(stem.split()) if not at or w not in ("in", "or", "as")]
        for guesses in ([stem], places.named_in(stem), words[:1], words):
            if len(found := set(map(places.resolve, guesses)) - {None, places.TOTAL}) == 1:
                return found.pop()
    return None


def chosen(members: pd.DataFrame, context: Context) -> pd.DataFrame:
    """Where the rows give their own state or chamber, --state and --chamber choose among them."""
    for name, wanted in {"state": context.stated.state, "chamber": context.stated.chamber}.items():
        if wanted and len(others := members[name][members[name] != wanted]):
            if len(others) == len(members):
                raise InputError(
                    f"{context.place}: --{name} is {wanted}, but its rows are for "
                    f"{first_few(others)}."
                )
            context.skipped(f"rows for another {name} than {wanted}", others)
            members = members[members[name] == wanted]
    return members


def as_of(table: Table, context: Context) -> date | None:
    """The day that a roster shows: the latest in its "as_of" column, or the day of its fetch."""
    if len(days := column(table, "as_of", "as_of_date").dropna()):
        latest: date = cells.dates(table.grid, days, month_first=True).max()
        return latest
    return context.stated.fetched_on


KINDS = (
    Kind(
        "current_roster",
        "a roster of sitting members",
        "seats",
        {"seats": seats.SEATS, "rosters": rosters.ROSTERS},
        read_grid=read,
        key=tuple(chambers.KEY),
        preview=chambers_as_features,
        summary=lambda reading: (
            rosters.summarize if len(reading.tables["rosters"]) else summarize_features
        )(reading),
    ),
)
