"""Rank each member in their party on one term's votes alone, with a range.

The ideal points' own errors take each roll call for fresh evidence, which ten amendments to one
bill are not. So alternate days are also fitted apart, and a party's errors are widened by as much
as those two fits disagree beyond them. A range is the middle 80% of ranks drawn with such errors.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from polarization.common import sizes
from polarization.common.arrays import Flags, Floats, Integers, rank_bounds
from polarization.common.frames import stack
from polarization.common.reference import SIDES
from polarization.votes.chamber_votes import Voters, by_sitting
from polarization.votes.flanks import ends_against_middle
from polarization.votes.ideal_points import Ballots, fit

_DRAWS = 500
_TERM = ["state", "chamber", "term_first_year"]
_COLUMNS = {"state": "str", "chamber": "str", "year": "int32", "members_ranked": "int32"}
_COLUMNS |= (
    {"member_id": "str"}
    | dict.fromkeys(
        ["party_rank", "party_rank_lower_80", "party_rank_upper_80", "dividing_votes"], "int32"
    )
    | {"is_ordered": "bool"}
)


@dataclass(frozen=True)
class Term:
    """A row for each member and a column for each roll call: 1 for yea, -1 for nay, or 0."""

    member_ids: NDArray[np.object_]
    sides: Integers
    votes: NDArray[np.int8]
    days: Integers

    def only(self, roll_calls: Flags) -> "Term":
        return Term(self.member_ids, self.sides, self.votes[:, roll_calls], self.days[roll_calls])

    def dividing_votes(self) -> Integers:
        """Only a vote on which a member's party was divided says where in it they stand."""
        counts = np.zeros(len(self.sides), np.int64)
        for side in SIDES.values():
            own = self.votes[self.sides == side]
            is_divided = (own > 0).any(0) & (own < 0).any(0)
            counts[self.sides == side] = np.count_nonzero(own[:, is_divided], axis=1)
        return counts

    def places(self) -> tuple[Floats, Floats]:
        """Each member's point and its widened error. NaN for those who never voted."""
        point, error = self._fit()
        turns = np.unique(self.days, return_inverse=True)[1]
        is_odd = (turns if turns.any() else np.arange(len(turns))) % 2 == 1
        (one, one_error), (other, other_error) = (self.only(h)._fit() for h in (is_odd, ~is_odd))
        for side in SIDES.values():
            if (
                both := (self.sides == side) & np.isfinite(one + other)
            ).sum() >= sizes.FEWEST_IN_PARTY:
                # A shift of the whole party changes no rank.
                gaps = one[both] - other[both]
                misfit = (gaps - gaps.mean()) / np.hypot(one_error[both], other_error[both])
                error[self.sides == side] *= max(1, np.sqrt(np.mean(misfit**2)))
        return point, error

    def _fit(self) -> tuple[Floats, Floats]:
        points = fit([Ballots(np.arange(len(self.sides)), self.votes)], self.sides)
        return points.point, points.std_error


def ranks(point: Floats, error: Floats, rng: np.random.Generator) -> Integers:
    """Three rows: each rank from the left, and its bounds. Those who voted alike share a rank."""
    rank = 1 + (point[None, :] < point[:, None] - 1e-4).sum(1)
    last = rank + np.bincount(rank)[rank] - 1
    lower, upper = rank_bounds(rng.normal(point, error, (_DRAWS, len(point))))
    return np.array([rank, np.minimum(lower, rank), np.maximum(upper, last)])


def is_ordered(point: Floats, error: Floats) -> bool:
    """Whether a party's points differ by much more than their errors.

    They do not where dissent is rare, or comes from one wing on some days and the other on others.
    """
    return bool(np.median(error) ** 2 <= (1 - sizes.LEAST_RELIABILITY) * point.var())


def terms(roll_calls: pa.Table, voters: pd.DataFrame) -> Iterator[tuple[tuple[object, ...], Term]]:
    """Each term that has both parties, without the votes of a party's wing against its middle."""
    held = by_sitting(roll_calls)
    # Someone who may have left their party is left out for that year.
    is_counted = voters.counted_party.notna() | ~voters.party.isin(SIDES)
    voters = voters[voters.is_well_linked & is_counted].assign(party=voters.counted_party)
    for key, links in voters.groupby(_TERM):
        linked, parts, days = Voters.of(links), [], []
        for year in sorted(set(links.year)):
            if (calls := held.get((links.member_release.iloc[0], *key[:2], year))) is None:
                continue
            members, votes = linked.matrix(year, calls)
            is_kept = ~ends_against_middle(votes, linked.sides[members])
            parts.append(np.zeros((len(linked.sides), is_kept.sum()), np.int8))
            parts[-1][members] = votes[:, is_kept]
            days.append(calls["voted_on"].cast(pa.int32()).fill_null(0).to_numpy()[is_kept])
        if parts and set(SIDES.values()) <= set(linked.sides):
            yield key, Term(linked.member_ids, linked.sides, np.hstack(parts), np.concatenate(days))


def rank_members(roll_calls: pa.Table, voters: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """A row for each year of a term, and each member who sat in it and has enough votes.

    Ranks are among those members, so the term's years differ only where its members do.
    """
    seated: dict[tuple[object, ...], list[tuple[int, NDArray[np.object_]]]] = defaultdict(list)
    members = members[members.later_party.isna()]
    member_ids = members.member_id.to_numpy()
    for (*key, year, party), at in members.groupby([*_TERM, "year", "party"]).indices.items():
        if party in SIDES:
            seated[*key].append((year, member_ids[at]))
    rows = []
    for key, term in terms(roll_calls, voters):
        counts = term.dividing_votes()
        if key not in seated or not (enough := counts >= sizes.FEWEST_DIVIDING_VOTES).any():
            continue
        point, error = term.places()
        for year, party in seated[key]:
            if (own := enough & np.isin(term.member_ids, party)).sum() >= sizes.FEWEST_IN_PARTY:
                rng = np.random.default_rng(zlib.crc32(" ".join(map(str, key)).encode()))
                columns = term.member_ids[own], *ranks(point[own], error[own], rng), counts[own]
                steady = is_ordered(point[own], error[own])
                rows += [
                    (*key[:2], year, own.sum(), *row, steady) for row in zip(*columns, strict=True)
                ]
    return stack([pd.DataFrame(rows, columns=list(_COLUMNS))], _COLUMNS)
