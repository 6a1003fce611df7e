"""Every figure of a chamber, taken from each draw of its members."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from polarization.common.arrays import Floats, Integers
from polarization.common.reference import MEASURES, SIDES

GAP, DISTANCE = MEASURES
DEMOCRATIC, REPUBLICAN, CHAMBER = MEDIANS = (
    "democratic_median",
    "republican_median",
    "chamber_median",
)
# What the backtest grades.
QUANTITIES = (*MEASURES, *MEDIANS)
_PIVOTS = {"three_fifths": 3 / 5, "two_thirds": 2 / 3}


class Ordered:
    """Scores [draw, member] from left to right. NaN stands for nobody, and sorts last.

    It sorts the array that it is given.
    """

    def __init__(self, scores: Floats) -> None:
        self.scores = scores if scores.size else np.full((len(scores), 1), np.nan)
        self.scores.sort()
        self._is_full = not np.isnan(self.scores[:, -1].sum())
        # For each draw, or one for all.
        self.size: Any = scores.shape[1] if self._is_full else np.isfinite(self.scores).sum(axis=1)

    def at(self, place: Any) -> Floats:
        return self.scores[slice(None) if self._is_full else np.arange(len(place)), place]

    @property
    def median(self) -> Floats:
        return (self.at((self.size - 1) // 2) + self.at(self.size // 2)) / 2

    @cached_property
    def _filled(self) -> Floats:
        return self.scores if self._is_full else np.where(np.isnan(self.scores), 0, self.scores)

    @cached_property
    def mean(self) -> Floats:
        return self._filled @ np.ones(self.scores.shape[1]) / _or_nan(self.size)

    @property
    def sd(self) -> Floats:
        squares = np.einsum("ij,ij->i", self._filled, self._filled) - self.size * self.mean**2
        return np.sqrt(np.maximum(squares, 0) / _or_nan(self.size - 1))

    @property
    def distance(self) -> Floats:
        """The i-th lowest of n members is the higher of i - 1 pairs, and the lower of n - i."""
        ranked = self._filled @ np.arange(1.0, self.scores.shape[1] + 1)
        pairs = self.size * (self.size - 1) / 2
        return (2 * ranked - (self.size + 1) * self.size * self.mean) / _or_nan(pairs)


def _or_nan(count: Any) -> Any:
    if isinstance(count, np.ndarray):
        return np.where(count > 0, count, np.nan)
    return count if count > 0 else np.nan


@dataclass(frozen=True)
class Lineup:
    """Who sits in a chamber in each draw.

    `scores` is [draw, seat], and NaN for an empty seat. `side` is -1 for a Democrat, 1 for a
    Republican and 0 for anyone else: [seat], or [draw, seat] where it differs between draws.
    """

    scores: Floats
    side: Integers
    # The share of its members who are on the last roster that we have.
    share_named: float = 1.0

    @cached_property
    def whole(self) -> Ordered:
        return Ordered(self.scores.copy())

    @cached_property
    def parties(self) -> dict[str, Ordered]:
        if self.side.ndim == 1:
            return {
                party: Ordered(self.scores.compress(self.side == at, axis=1))
                for party, at in SIDES.items()
            }
        return {
            party: Ordered(np.where(self.side == at, self.scores, np.nan))
            for party, at in SIDES.items()
        }

    def figures(self, with_moments: bool = True, with_chamber: bool = True) -> dict[str, Floats]:
        """Shor and McCarty's figures, but for the gap, under the names of their columns."""
        found = {DISTANCE: self.whole.distance}
        for name, own in (self.parties | ({"chamber": self.whole} if with_chamber else {})).items():
            found[f"{name}_median"] = own.median
            if with_moments:
                found |= {f"{name}_mean": own.mean, f"{name}_sd": own.sd}
        return found

    def structure(self) -> dict[str, Floats]:
        """The pivots, and the share of members who stand among the other party's.

        A left pivot is the furthest left of those whom the right needs to make up the share.
        """
        whole, (left, right) = self.whole, self.parties.values()
        found = {}
        for name, share in _PIVOTS.items():
            needed = np.ceil(share * whole.size - 1e-9).astype(int)
            found[f"{name}_pivot_left"] = whole.at(whole.size - needed)
            found[f"{name}_pivot_right"] = whole.at(needed - 1)
        overlap = (left.scores >= right.scores[:, :1]).sum(axis=1)
        overlap += (right.scores <= left.at(left.size - 1)[:, None]).sum(axis=1)
        found["share_in_overlap"] = np.where(left.size * right.size, overlap / whole.size, np.nan)
        return found
