"""Gather one state's rows, from a member release or from rosters, into people."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

import pandas as pd

from polarization.common import names
from polarization.common.names import Family, Given, Name
from polarization.sources.publishers.rosters import ALIAS_SEPARATOR, COUNTED_ON

_ABRIDGED = re.compile(r" of |^(?:\w\b\.? ?)+\S+$|, (?:\w\b\.? ?)+$")


class Seat(NamedTuple):
    # None for a member whose row in the release has no years.
    chamber: str | None
    district: str | None
    party: str | None


@dataclass(eq=False)
class Career:
    """One person as one source knows them. It holds no score, so no link can depend on one."""

    id: str
    # As it is shown: the given name first.
    name: str
    # Empty where the release gives this row another member's name.
    spellings: list[Name] = field(default_factory=list)
    seats: dict[int, list[Seat]] = field(default_factory=dict)
    # A member release's st_ids for this person, one for each party.
    records: list[str] = field(default_factory=list)
    is_in_rosters: bool = False
    # When a roster says that this person first took a seat, if it says.
    since: str = ""
    # Every such date. Later rosters tell more of a past, and some tell a predecessor's.
    starts: set[str] = field(default_factory=set)

    @property
    def parties(self) -> set[str | None]:
        return {seat.party for seats in self.seats.values() for seat in seats}

    @property
    def is_dated(self) -> bool:
        return any(seat.chamber for seats in self.seats.values() for seat in seats)

    def absorb(self, other: "Career") -> None:
        self.starts = self.starts | other.starts
        self.spellings += [name for name in other.spellings if name not in self.spellings]
        self.records += other.records
        self.is_in_rosters |= other.is_in_rosters
        for year, seats in other.seats.items():
            self.seats[year] = self.seats.get(year, []) + seats


def of_release(rows: pd.DataFrame) -> list[Career]:
    """The people in rows of `record_id, career_id, name, year, chamber, district, party`."""
    records: dict[str, Career] = {}
    together = defaultdict(list)
    for record_id, career_id, name, year, seat in _rows(rows, "record_id", "career_id", "name"):
        if record_id not in records:
            name = names.printable(name or "")
            shown = names.in_reading_order(name) or f"Member {record_id}"
            records[record_id] = Career(record_id, shown, [names.parse(name)], records=[record_id])
            together[career_id, "" if career_id else names.parse(name).surname].append(
                records[record_id]
            )
        records[record_id].seats.setdefault(year, []).append(seat)
    _mark_misnamed(list(records.values()))
    for (career_id, _), group in together.items():
        for first, second in combinations(sorted(group, key=lambda c: (min(c.seats), c.id)), 2):
            if (
                first.id in records
                and second.id in records
                and _switched(first, second, bool(career_id))
            ):
                first.absorb(records.pop(second.id))
    return list(records.values())


def of_rosters(rows: pd.DataFrame) -> list[Career]:
    """The people in rows of `roster_id, name, family_name, other_names, since, year` and a seat.

    Open States now and then hands a member's id on to the relative who succeeds them, and keeps
    the old name among the other names. Such an id gives two careers, as does a user's row number.
    """
    careers: list[Career] = []
    holders: dict[str, Career] = {}
    handed_on = set()
    columns = ("roster_id", "name", "family_name", "other_names", "since")
    for roster_id, name, family, others, since, year, seat in _rows(rows, *columns):
        name = names.printable(name)
        spellings = _spellings(name, family or "", others or "")
        career = holders.get(roster_id)
        if career and _is_successor(career, name, since or ""):
            handed_on.add(roster_id)
            career = None
        if career is None:
            career = holders[roster_id] = Career(
                roster_id, name, is_in_rosters=True, since=since or ""
            )
            careers.append(career)
        career.name = name
        career.starts.update([since] if since else ())
        career.seats.setdefault(year, []).append(seat)
        for spelling in spellings[:1] if roster_id in handed_on else spellings:
            if spelling not in career.spellings:
                career.spellings.append(spelling)
    return careers


@cache
def _spellings(name: str, family: str, others: str) -> list[Name]:
    """A roster's own name for someone, and then those of their other names that are whole.

    Most are as a roll call prints them, "Doe, J." or "DOE of Bangor", and would fit too many.
    """
    # A roster gives whole names, so the Van of "Van Doe" is no part of the surname.
    family = family or "".join(names.parse(name).family[-1:])
    aliases = (
        names.parse(text, family)
        for text in others.split(ALIAS_SEPARATOR)
        if not _ABRIDGED.search(text)
    )
    return [names.parse(name, family), *(alias for alias in aliases if alias.given)]


def _is_successor(holder: Career, name: str, since: str) -> bool:
    """Whether an id now stands for someone else, and not for its holder under a new name."""
    if name == holder.name:
        return False
    new, old = names.parse(name), names.parse(holder.name)
    given = names.compare_given(new, old)
    if since > f"{max(holder.seats)}-{COUNTED_ON}":
        return given in (Given.DIFFERENT, Given.INITIAL) or names.contradict(new, old)
    return given is Given.DIFFERENT and names.compare_family(new, old) is Family.DIFFERENT


def _rows(rows: pd.DataFrame, *columns: str) -> Iterator[tuple[Any, ...]]:
    """These columns, the year and the seat, in order of year, with None for null."""
    rows = rows.sort_values(["year", columns[0], "chamber"])

    def values(*of: str) -> list[list[Any]]:
        return [rows[name].to_numpy(dtype=object, na_value=None).tolist() for name in of]

    return zip(*values(*columns, "year"), map(Seat, *values(*Seat._fields)), strict=True)


def _switched(first: Career, second: Career, share_an_id: bool) -> bool:
    """Whether two rows are one person in two parties. The publishers' ids join a few strangers."""
    if first.parties & second.parties or not (first.spellings and second.spellings):
        return False
    if not (first.is_dated and second.is_dated):
        return False
    ours, theirs = first.spellings[0], second.spellings[0]
    if share_an_id:
        return names.compare_family(ours, theirs) is not Family.DIFFERENT
    return (
        names.compare_given(ours, theirs) is Given.SAME
        and not names.contradict(ours, theirs)
        and min(second.seats) <= max(first.seats) + 1
    )


def _mark_misnamed(records: list[Career]) -> None:
    """Find house rows that carry the name of the senator with the same district number.

    Hawaii's do in release 2023-04. One such pair may be a member who moved up within a year, so
    it takes several in one year.
    """
    sitting = defaultdict(list)
    for career in records:
        for year, seats in career.seats.items():
            for seat in seats:
                sitting[year, seat.chamber, seat.district].append(career)
    twins: dict[int, set[Career]] = defaultdict(set)
    for (year, chamber, district), members in sitting.items():
        if chamber == "house" and district:
            for senator in sitting.get((year, "senate", district), ()):
                twins[year].update(m for m in members if m is not senator and _alike(m, senator))
    for career in {career for found in twins.values() if len(found) >= 4 for career in found}:
        career.spellings = []
        career.name = f"Member for house district {career.seats[max(career.seats)][0].district}"


def _alike(a: Career, b: Career) -> bool:
    ours, theirs = a.spellings[0], b.spellings[0]
    return (
        ours.family[-1:] == theirs.family[-1:] and names.compare_given(ours, theirs) is Given.SAME
    )
