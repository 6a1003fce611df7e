"""Rank each member in their party on one term's votes alone, with a range.

The ideal points' own errors take each roll call for fresh evidence, which ten amendments to one
bill are not. So alternate days are also fitted apart, and a party's errors are widened by as much
as those two fits disagree beyond them. A range is the middle 80% of ranks drawn with such errors.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from polarization.arrays import Flags, Floats, Integers
from polarization.reference import SIDES
from polarization.votes.chamber_votes import Voters
from polarization.votes.flanks import ends_against_middle
from polarization.votes.ideal_points import Ballots, fit

# Only a vote on which a member's party was divided says where in it they stand.
FEWEST_DIVIDING_VOTES, FEWEST_MEMBERS = 20, 3
_DRAWS = 500
_TERM = ["state", "chamber", "term"]
_RANKS = ["party_rank", "party_rank_lower_80", "party_rank_upper_80"]
_COLUMNS = {
    **dict.fromkeys(["state", "chamber", "member_id"], "str"),
    **dict.fromkeys(["year", *_RANKS, "members_ranked", "dividing_votes"], "int32"),
}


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
            if (both := (self.sides == side) & np.isfinite(one + other)).sum() >= FEWEST_MEMBERS:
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
    drawn = rng.normal(point, error, (_DRAWS, len(point))).argsort(1).argsort(1) + 1
    lower, upper = np.quantile(drawn, [0.1, 0.9], axis=0, method="nearest")
    return np.array([rank, np.minimum(lower, rank), np.maximum(upper, rank)])


def terms(roll_calls: pa.Table, voters: pd.DataFrame) -> Iterator[tuple[tuple[object, ...], Term]]:
    """Each term that has both parties, without the votes of a party's wing against its middle."""
    sitting, order = ["state", "chamber", "year"], ["publisher", "session", "roll_call"]
    rows = roll_calls.select(sitting + order).to_pandas().sort_values(order).groupby(sitting).groups
    roll_calls = roll_calls.select(["publisher", "voted_on", "yeas", "nays"]).combine_chunks()
    for key, links in voters.dropna(subset="member_id").groupby(_TERM):
        linked, parts, days = Voters.of(links), [], []
        for year in sorted(set(links.year)):
            calls = roll_calls.take(rows[*key[:2], year].to_numpy())
            members, votes = linked.matrix(year, calls)
            is_kept = ~ends_against_middle(votes, linked.sides[members])
            parts.append(np.zeros((len(linked.sides), is_kept.sum()), np.int8))
            parts[-1][members] = votes[:, is_kept]
            days.append(calls["voted_on"].cast(pa.int32()).fill_null(0).to_numpy()[is_kept])
        if set(SIDES.values()) <= set(linked.sides):
            yield key, Term(linked.member_ids, linked.sides, np.hstack(parts), np.concatenate(days))


def rank_members(roll_calls: pa.Table, voters: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """A row for each year of a term, and each member who sat in it and has enough votes.

    Ranks are among those members, so the term's years differ only where its members do.
    """
    seated = members[members.party.isin(SIDES)].groupby(_TERM)
    found = []
    # The matrices are small, so more threads only add to the time, and could reorder the sums.
    with threadpool_limits(1):
        for key, term in terms(roll_calls, voters):
            counts = term.dividing_votes()
            if key not in seated.indices or not (enough := counts >= FEWEST_DIVIDING_VOTES).any():
                continue
            point, error = term.places()
            for (year, _), party in seated.get_group(key).groupby(["year", "party"]):
                own = enough & np.isin(term.member_ids, party.member_id.to_numpy())
                if own.sum() >= FEWEST_MEMBERS:
                    rng = np.random.default_rng(zlib.crc32(" ".join(map(str, key)).encode()))
                    columns = dict(zip(_RANKS, ranks(point[own], error[own], rng), strict=True))
                    columns |= {"member_id": term.member_ids[own], "dividing_votes": counts[own]}
                    named = {"state": key[0], "chamber": key[1], "year": year}
                    found.append(pd.DataFrame(columns | named | {"members_ranked": own.sum()}))
    rows = pd.concat(found, ignore_index=True) if found else pd.DataFrame(columns=list(_COLUMNS))
    return rows[list(_COLUMNS)].astype(_COLUMNS)
