"""All that the files say of one state's legislature, as arrays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from polarization.common.arrays import Flags, Floats, Integers
from polarization.common.reference import SIDES
from polarization.sources.chambers import NONPARTISAN
from polarization.votes.bridge import Caucus, caucuses

# The first members are nobody in particular: each side's usual newcomer, so many years on.
YEARS_ON = 20
UNNAMED = 3 * (YEARS_ON + 1)

# The columns that are read, of `int_sitting_members` and of `learn_ideal_points`.
SITTING = "member_release, state, chamber, year, member_id, party, score, source"
POINTS = "member_release, state, chamber, year, span, member_id, point, unpulled, unpulled_error"
_KEY = ("member_release", "state")

# A chamber and a year.
Sitting = tuple[str, int]
# A row of `stg_shor_mccarty`.
Published = Mapping[str, float]


def unnamed(side: Any, years_on: Any) -> Any:
    return 3 * np.minimum(np.maximum(years_on, 0), YEARS_ON) + side + 1


@dataclass(frozen=True)
class Plan:
    """A row of `int_chamber_years`."""

    # Democrats, others and Republicans, where these overrule the roster or stand in for it.
    seats: Floats
    turnover: float
    swing_sd: float
    # The roster is of one day, and not the publishers' own list of all who sat in the year.
    is_snapshot: bool


@dataclass(frozen=True)
class Legislature:
    """One state's rows of each table, for one member release.

    Members are numbered in order of arrival, so that a later one changes nobody else's number.
    """

    member_release: str
    state: str
    sitting: pd.DataFrame
    chamber_years: pd.DataFrame
    points: pd.DataFrame
    guesses: pd.DataFrame
    errors: pd.DataFrame
    aggregates: pd.DataFrame
    origins: pd.DataFrame

    @classmethod
    def each(cls, **tables: pd.DataFrame) -> Iterator["Legislature"]:
        """A table that has no column for the release, or for the state, is all of each one's."""
        keys = {name: [key for key in _KEY if key in table] for name, table in tables.items()}
        groups = {name: dict(list(table.groupby(keys[name]))) for name, table in tables.items()}
        for both in groups["guesses"]:
            named = dict(zip(_KEY, both, strict=True))
            rows = {
                name: groups[name].get(tuple(map(named.get, keys[name])), table[:0])
                for name, table in tables.items()
            }
            yield cls(**named, **rows)

    @cached_property
    def members(self) -> pd.DataFrame:
        named = self.sitting.sort_values(["year", "member_id"]).drop_duplicates("member_id")
        named.index = pd.RangeIndex(UNNAMED, UNNAMED + len(named))
        return named.reindex(range(UNNAMED + len(named)))

    @cached_property
    def ids(self) -> np.ndarray:
        return self.members.member_id.to_numpy()

    def numbers(self, member_ids: pd.Series) -> Integers:
        return pd.Index(self.members.member_id[UNNAMED:]).get_indexer(member_ids) + UNNAMED

    @cached_property
    def side(self) -> Integers:
        side = self.members.party.map(SIDES).fillna(0).to_numpy(int, copy=True)
        side[:UNNAMED] = np.arange(UNNAMED) % 3 - 1
        return side

    @cached_property
    def _scores(self) -> tuple[Floats, Floats]:
        # Someone with a score but no year in the release sat before its years begin.
        first_year = self.members.year.where(self.members.source == "member_file", 0)
        return first_year.to_numpy(float), self.members.score.to_numpy(float)

    def scores_through(self, year: int) -> Floats:
        """Each member's published score, or NaN if they had not sat by then."""
        first_year, score = self._scores
        return np.where(first_year <= year, score, np.nan)

    @cached_property
    def _seats(self) -> tuple[Integers, Integers, Flags, Flags]:
        rows = self.sitting.sort_values(["year", "chamber"])
        facts = rows.year, rows.chamber == "senate", rows.source != "member_file"
        return self.numbers(rows.member_id), *(fact.to_numpy() for fact in facts)

    @cached_property
    def rosters(self) -> dict[Sitting, Integers]:
        numbers = self.numbers(self.sitting.member_id)
        rows = self.sitting.groupby(["chamber", "year"]).indices
        return {sitting: np.sort(numbers[at]) for sitting, at in rows.items()}

    def sits_in(self, first: int, last: int) -> Flags:
        members, year, _, _ = self._seats
        return np.bincount(members, (first <= year) & (year <= last), len(self.side)) > 0

    def unscored_share(self, known_through: int, today: int) -> Floats:
        """The share of each career up to `today` that came after the member release.

        Past the last roster that may be known, its members are taken to sit on.
        """
        members, year, _, is_later = self._seats
        last = min(known_through, today)
        years = (year <= last) + (year == last) * (today - last)
        later = np.bincount(members, years * is_later, len(self.side))
        return later / np.bincount(members, years, len(self.side)).clip(1)

    def are_senators(self, year: int) -> Flags:
        """Where each last sat by that year, or else first would."""
        members, years, is_senate, _ = self._seats
        is_senator = np.zeros(len(self.side), bool)
        is_senator[members[::-1]] = is_senate[::-1]
        is_senator[members[years <= year]] = is_senate[years <= year]
        return is_senator

    @cached_property
    def plans(self) -> dict[Sitting, Plan]:
        rows = self.chamber_years
        seats = rows[["democrats", "others", "republicans"]].to_numpy(float, na_value=np.nan)
        plans = map(Plan, seats, rows.turnover, rows.swing_sd, rows.is_snapshot)
        return dict(zip(zip(rows.chamber, rows.year, strict=True), plans, strict=True))

    @cached_property
    def published(self) -> dict[str, dict[Sitting, Published]]:
        """Each aggregate release's rows, in order."""
        found: dict[str, dict[Sitting, Published]] = {}
        for row in self.aggregates.sort_values(["chamber", "year"]).to_dict("records"):
            found.setdefault(row["release"], {})[row["chamber"], row["year"]] = row
        return found

    @cached_property
    def _fits(self) -> dict[tuple[str, str, int], list[Caucus]]:
        rows = self.points.sort_values("member_id")
        members = self.numbers(rows.member_id)
        side = self.side[members] * (self.state != NONPARTISAN)
        columns = [members, side, *rows[["point", "unpulled", "unpulled_error"]].to_numpy().T]
        fits = sorted(rows.groupby(["span", "chamber", "year"]).indices.items())
        return {key: caucuses(*(column[at] for column in columns)) for key, at in fits}

    def last_votes(self, year: int) -> int:
        """The last year with votes up to this one, or 0."""
        return max((then for _, _, then in self._fits if then <= year), default=0)

    def caucuses(self, span: str, year: int) -> list[Caucus]:
        """From each chamber's last fit up to `year`. `place_members` says what a span is."""
        last = {
            chamber: found
            for (own, chamber, then), found in self._fits.items()
            if own == span and then <= year
        }
        return [caucus for found in last.values() for caucus in found]
