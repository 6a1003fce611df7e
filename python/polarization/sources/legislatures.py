"""Who sits where, as each roster in turn is checked against those that came before it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import pandas as pd

from polarization.common.errors import InputError
from polarization.sources import chambers, election_calendar
from polarization.sources.holdovers import holdovers
from polarization.sources.tabular.context import first_few
from polarization.sources.turnover import Known, Member, Turnover, members_of, outgoing

# A state, a year and a chamber.
Key: TypeAlias = tuple[str, int, str]
# Term limits can replace a chamber in six years. Within four, a third of it has always stayed.
_MOST_YEARS_APART, _LEAST_KNOWN = 4, 0.15
# People do change party, but never most of one party's members. A caucus of five is too small to
# judge by itself: Open States once mistook the whole of one.
_MOST_FLIPPED, _LEAST_IN_CHAMBER, _LEAST_IN_STATE = 0.6, 6, 3
_OPPOSITE = {"democratic": "republican", "republican": "democratic"}
_OR_OURS = "If a roster that you added before is the wrong one, delete it from data/raw/."


@dataclass
class Verdict:
    """What one file gives, chamber by chamber."""

    # The whole roster of each chamber that stands.
    rosters: dict[Key, pd.DataFrame] = field(default_factory=dict)
    # The names in those that a list left out, and that stay on.
    holdovers: dict[Key, list[str]] = field(default_factory=dict)
    # Why each of the others is taken for the outgoing legislature.
    outgoing: dict[Key, str] = field(default_factory=dict)
    # Those that follow an election, with no roster of the last legislature to compare them with.
    unchecked: list[Key] = field(default_factory=list)
    # Those that are given for an election's year, and look like its winners.
    early: list[Key] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def left_out(self) -> list[str]:
        """What to say of the outgoing chambers. Refuses a file that has no others."""
        causes = list(self.outgoing.values())
        if len(causes) > 3:
            names = first_few(f"{state} {chamber}" for state, _, chamber in self.outgoing)
            causes = [f"These still list their outgoing members: {names}."]
        if causes:
            causes[-1] += " If everyone really was re-elected, add it with --all-reelected."
        if causes and not self.rosters:
            raise InputError(" ".join(causes))
        return causes


class Legislatures:
    """The roster that stands for each chamber and year. Callers name the file in its errors."""

    def __init__(self) -> None:
        self.rosters: dict[Key, pd.DataFrame] = {}
        # What turnover is counted from: the same, but never with a year's winners for its members.
        self._sitting: dict[Key, pd.DataFrame] = {}

    def admit(self, verdict: Verdict) -> None:
        self.rosters |= verdict.rosters
        self._sitting |= {k: rows for k, rows in verdict.rosters.items() if k not in verdict.early}

    @staticmethod
    def trust(rows: pd.DataFrame) -> Verdict:
        """For a pinned file."""
        return Verdict(dict(_by(rows, chambers.KEY)))

    def judge(self, rows: pd.DataFrame, is_list: bool, all_reelected: bool = False) -> Verdict:
        """Check one file's rows. A list, unlike Open States' roster, may hold only winners."""
        verdict, trial = Verdict(), Legislatures()
        trial.rosters, trial._sitting = {**self.rosters}, {**self._sitting}
        for (state, year), given in _by(rows, ["state", "year"]):
            trial._refuse_strangers(state, year, given.dropna(subset="name"))
            trial._refuse_flipped(state, given)
            trial._judge_year(state, year, given, verdict, is_list, all_reelected)
            trial.admit(verdict)
        return verdict

    def _judge_year(
        self,
        state: str,
        year: int,
        given: pd.DataFrame,
        verdict: Verdict,
        is_list: bool,
        all_reelected: bool,
    ) -> None:
        voted, since, stale = {}, {}, []
        for key, rows in _by(given, chambers.KEY):
            chamber = key[2]
            last = max((y for y in self._years(state, chamber) if y < year), default=None)
            before = None if last is None else self._sitting[state, last, chamber]
            elections = election_calendar.held(state, chamber, last or year - 1, year)
            # Only then is it the legislature that this one follows.
            is_last = before is not None and len(elections) <= 1
            if is_list:
                rows = _whole(key, rows, before if is_last else None, verdict)
            verdict.rosters[key] = rows
            self._check_not_winners(key, rows, verdict, is_list)
            if all_reelected or not elections:
                continue
            if not is_last and elections[-1] == year - 1:
                verdict.unchecked.append(key)
            if before is not None:
                since[chamber] = last, elections[-1], Turnover.between(before, rows)
                if not verdict.holdovers.get(key):
                    voted[chamber] = since[chamber][2]
                # A list of just the seats that were up is no copy of an old roster.
                elif not since[chamber][2].new:
                    stale.append(chamber)
        for chamber in outgoing(state, voted) + stale:
            last, election, turnover = since[chamber]
            del verdict.rosters[state, year, chamber]
            verdict.outgoing[state, year, chamber] = (
                f"The {state} {chamber} had an election in {election}, yet {turnover.new} of its "
                f"{turnover.members} members are new since {last}: this is the outgoing "
                f"legislature, not that of {year}."
            )

    def _years(self, state: str, chamber: str) -> list[int]:
        return [year for at, year, of in self._sitting if (at, of) == (state, chamber)]

    def _members(self, state: str, year: int | None = None) -> list[Member]:
        return [
            member
            for key, rows in self.rosters.items()
            if key[0] == state and year in (None, key[1])
            for member in members_of(rows)
        ]

    def _check_not_winners(
        self, key: Key, rows: pd.DataFrame, verdict: Verdict, is_list: bool
    ) -> None:
        """Winners given under the year of their election would replace those who sat in it."""
        state, year, chamber = key
        if key not in self._sitting or not election_calendar.votes_in(state, chamber, year):
            return
        as_of, turnover = rows.as_of.iloc[0], Turnover.between(self._sitting[key], rows)
        is_dated = pd.notna(as_of)
        if not turnover.shows_election or (is_dated and as_of <= election_calendar.day(year)):
            return
        cause = (
            f"{turnover.new} of the {turnover.members} members of the {state} {chamber} are not in "
            f"the stored roster of {year}. If they won that year's election, they sit in "
            f"{year + 1}: give that year."
        )
        if is_dated or is_list:
            raise InputError(
                f'{cause} If they did sit in {year}, give its date in a column "as_of".'
            )
        verdict.early.append(key)
        verdict.notes.append(cause)

    def _refuse_strangers(self, state: str, year: int, given: pd.DataFrame) -> None:
        for (chamber,), rows in _by(given, ["chamber"]):
            years = self._years(state, chamber)
            nearest = min(years, key=lambda other: abs(other - year), default=None)
            if nearest is None or abs(nearest - year) > _MOST_YEARS_APART:
                continue
            members = members_of(rows)
            known = Known(self._members(state, nearest)).count(members)
            if known >= int(_LEAST_KNOWN * len(members)):
                continue
            states = {at for at, _, _ in self.rosters}
            count, home = max(
                (Known(self._members(at, nearest)).count(members), at) for at in states
            )
            elsewhere = f" {count} of them sit in {home}." if count > len(members) / 2 else ""
            raise InputError(
                f"nearly nobody in it is known in {state}: {known} of the {len(members)} in its "
                f"{chamber} are in that state's roster of {nearest}.{elsewhere} Check the state "
                f"and the names. {_OR_OURS}"
            )

    def _refuse_flipped(self, state: str, given: pd.DataFrame) -> None:
        """A party that any stored roster gives the member is no contradiction."""
        known = Known(self._members(state))
        found: Counter[tuple[str, str]] = Counter()
        flipped: Counter[tuple[str, str]] = Counter()
        for member in members_of(given.dropna(subset="name")):
            parties = {other.party for other in known.like(member)} & _OPPOSITE.keys()
            if len(parties) == 1 and (party := parties.pop()):
                groups = [(party, "legislature"), (party, member.chamber)]
                found.update(groups)
                flipped.update(groups if member.party == _OPPOSITE[party] else ())
        for (party, group), count in flipped.items():
            least = _LEAST_IN_STATE if group == "legislature" else _LEAST_IN_CHAMBER
            if count >= least and count > _MOST_FLIPPED * found[party, group]:
                raise InputError(
                    f"{count} of the {found[party, group]} members of the {state} {group} whom the "
                    f"stored rosters call {party.title()} are {_OPPOSITE[party].title()} in it. "
                    f"Its parties are swapped or wrong: check that column. {_OR_OURS}"
                )


def _whole(
    key: Key, rows: pd.DataFrame, before: pd.DataFrame | None, verdict: Verdict
) -> pd.DataFrame:
    """A list's chamber, with those who stay on."""
    state, year, chamber = key
    kept = holdovers(rows, before)
    of_the_list = rows.filter(["year", "as_of", "source_file", "precedence"]).iloc[0]
    whole = pd.concat([rows.dropna(subset="name"), kept.assign(**of_the_list.to_dict())])
    counts = chambers.count_seats(whole)[list(chambers.PARTIES)].sum()
    if cause := chambers.why_impossible(state, year, chamber, *counts):
        raise InputError(cause)
    if len(kept):
        verdict.holdovers[key] = list(kept.name)
        districts = sorted(set(kept.district), key=lambda name: (len(name), name))
        verdict.notes.append(
            f"{len(kept)} members of the {state} {chamber} keep seats that it leaves out, as not "
            f"up for election: districts {', '.join(districts)}."
        )
    if (empty := (chambers.size(state, chamber, year) or 0) - len(whole)) > 0:
        verdict.notes.append(f"Seats of the {state} {chamber} that stay empty in {year}: {empty}.")
    return whole


def _by(rows: pd.DataFrame, columns: list[str]) -> Iterator[tuple[Any, pd.DataFrame]]:
    return iter(rows.groupby(columns))
