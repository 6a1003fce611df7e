"""Make a whole chamber of a list that may give only the seats that were up."""

import math

import pandas as pd

from polarization.common.errors import InputError
from polarization.sources import chambers, election_calendar
from polarization.sources.tabular.context import first_few
from polarization.sources.turnover import members_of

# Special elections put a few more seats on the ballot.
_MOST_SPECIAL = 3
_TELL = (
    "To tell us which, list the members who stay on too, and give each undecided or empty seat a "
    'row with the name "undecided".'
)


def holdovers(rows: pd.DataFrame, before: pd.DataFrame | None) -> pd.DataFrame:
    """Those of the legislature `before` who keep seats that one chamber's list leaves out.

    A row with no name is a seat that nobody holds. Refuses a list that could be read in two ways.
    """
    state, year, chamber = rows[chambers.KEY].iloc[0]
    seats = chambers.size(state, chamber, year) if chamber in chambers.chambers_of(state) else None
    if not seats:
        return rows[:0]
    if before is not None:
        _refuse_rivals(rows, before)
    if len(rows) >= chambers.fewest_members(seats):
        return rows[:0]
    short = f"it gives {len(rows)} of the {seats} seats of the {state} {chamber} in {year}"
    if not election_calendar.votes_in(state, chamber, year - 1):
        raise InputError(
            f"{short}, and that chamber had no election in {year - 1}. Give the whole chamber. If "
            "these are winners, give the year in which they sit, which follows their election."
        )
    if (classes := election_calendar.classes(state, chamber)) == 1:
        raise InputError(
            f"{short}, and every seat was up, so nobody stays on. Add the list when the rest are "
            "decided."
        )
    if before is None:
        raise InputError(
            f"{short}, and no stored roster says who holds the others. Run `polarization fetch`, "
            "or list the members who stay on too."
        )
    if cause := _doubt(rows.district, before.district, seats, classes):
        raise InputError(
            f"{short}, and the others may be undecided or may not have been up: {cause}. {_TELL}"
        )
    kept = before[~before.district.isin(rows.district)]
    # Someone who won another district has left their own.
    winners = {member.words for member in members_of(rows)}
    return kept[[member.words not in winners for member in members_of(kept)]]


def _refuse_rivals(rows: pd.DataFrame, before: pd.DataFrame) -> None:
    """Where every district has one member, a second is a loser or a slip."""
    twice = rows.district[rows.district.notna() & rows.district.duplicated()]
    is_single = before.district.notna().all() and before.district.is_unique
    if len(twice) and is_single and twice.isin(before.district).any():
        raise InputError(
            f"the {rows.state.iloc[0]} {rows.chamber.iloc[0]} has one member a district, and "
            f"it gives more for: {first_few(twice)}. List only the winners, or those who sit."
        )


def _doubt(given: pd.Series, held: pd.Series, seats: int, classes: int) -> str:
    """Why the districts left out cannot be taken for those that were not up, or nothing."""
    if given.isna().any() or held.isna().any():
        return "it takes every member's district to tell"
    unknown = given[~given.isin(held)]
    # A seat that was empty is in no roster.
    if len(unknown) > seats - len(held):
        return f"the last roster has no district {first_few(unknown)}"
    counts = given.value_counts()
    if len(shared := counts[counts < held.value_counts().reindex(counts.index)]):
        return f"several members share each of these districts: {first_few(sorted(shared.index))}"
    least, most = seats // classes, math.ceil(seats * (classes - 1) / classes)
    if not least <= len(given) <= most + _MOST_SPECIAL:
        return f"an election fills {least if least == most else f'{least} to {most}'} seats"
    # Many chambers elect their odd and even districts in turn.
    for last_digit in ("[13579]", "[02468]"):
        is_class = rf"\d*{last_digit}"
        lacking = held[held.str.fullmatch(is_class) & ~held.isin(given)]
        others = ~given.str.fullmatch(is_class)
        if len(lacking) and others.sum() <= min(_MOST_SPECIAL, len(given) / 10):
            return f"it has every other district except {first_few(lacking)}"
    return ""
