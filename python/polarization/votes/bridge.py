"""Carry a caucus's ideal points over to the published scale.

Votes show who is left of whom in a caucus, and little of how far apart two caucuses are. So each
has a line of its own, `point = a + b * score + error`, fitted on its members with known scores.
Read backwards, the line turns a newcomer's point into a signal of their score. With few known
scores the slope falls back on a prior, and with none the signals give only the order.
"""

from dataclasses import dataclass

import numpy as np

from polarization.common import sizes
from polarization.common.arrays import Flags, Floats, Integers

# An error so large that it leaves the caucus's level to other evidence.
_ANYWHERE = 3.0


@dataclass(frozen=True)
class Signals:
    """What their votes say of some members' scores, free of any guess."""

    score: Floats
    # Each has an error of their own, and all share that of the line's level.
    covariance: Floats


@dataclass(frozen=True)
class Caucus:
    """One party in one chamber, with what each member's votes alone say, and how surely."""

    members: Integers
    side: int
    point: Floats
    error: Floats
    # The standard deviation of the members' true points.
    spread: float

    def signals(self, score: Floats, score_spread: float) -> Signals:
        """For the members whose `score` is NaN, by weighted least squares on the others."""
        is_known = np.isfinite(score)
        usual = (1 - sizes.PRIOR_CORRELATION**2) * self.spread**2
        weight = usual / (usual + self.error**2)
        known, pairs = weight[is_known], np.array([self.point, score])[:, is_known]
        centre = pairs @ known / known.sum() if len(known) else np.array([self.point.mean(), 0])
        pairs -= centre[:, None]

        spreads = np.array([self.spread, score_spread])
        prior = np.outer(spreads, spreads) * [
            [1, sizes.PRIOR_CORRELATION],
            [sizes.PRIOR_CORRELATION, 1],
        ]
        sums = (pairs * known) @ pairs.T
        (xx, xs), (_, ss) = sums + sizes.IMAGINED_MEMBERS * weight.mean() * prior
        fitted = xs / np.sqrt(xx * ss)
        # A line that slopes the wrong way says next to nothing.
        correlation = max(fitted, sizes.LEAST_CORRELATION if sums[0, 1] >= 0 else 0.01)
        freedom = len(known) + sizes.IMAGINED_MEMBERS - 2
        misfit, seen = (ss * (1 - r**2) / correlation**2 / freedom for r in (correlation, fitted))
        level = seen / known.sum() if len(known) else _ANYWHERE**2
        return Signals(
            centre[1] + (self.point[~is_known] - centre[0]) / (correlation * np.sqrt(xx / ss)),
            np.diag(misfit / weight[~is_known]) + level,
        )

    def rescored(self, score: Floats, share: Floats) -> tuple[Floats, Floats]:
        """How far these votes move each known score, and how reliable they are, from 0 to 1.

        `share` is the part of each career that the score has not seen. The votes give the order,
        and the scores keep their mean and spread.
        """
        move, reliability = np.zeros((2, len(score)))
        at = np.flatnonzero(np.isfinite(score))
        if len(at) > 2 and np.ptp(self.point[at]):
            reliability[at] = trust = self.spread**2 / (self.spread**2 + self.error[at] ** 2)
            old, point = score[at], self.point[at]
            voted = _spread_like(old, trust * (point - np.average(point, weights=trust)))
            move[at] = _spread_like(old, old + share[at] * trust * (voted - old)) - old
        return move, reliability


def _spread_like(model: Floats, values: Floats) -> Floats:
    return model.mean() + (values - values.mean()) * model.std() / max(values.std(), 1e-9)


def caucuses(
    members: Integers, side: Integers, point: Floats, alone: Floats, error: Floats
) -> list[Caucus]:
    """A chamber's voters by party. Those of neither join the party that they vote more like.

    `point` is pulled toward the party where votes are few, and `alone` is not. Where every `side`
    is 0, as in Nebraska, the chamber is one caucus.
    """
    middles = {at: np.median(point[side == at]) for at in (-1, 1) if (side == at).any()} or {0: 0}
    nearest = np.abs(point[:, None] - list(middles.values())).argmin(axis=1)
    joined = np.where(side == 0, np.array(list(middles))[nearest], side)
    is_kept = ~are_strays(side, point, middles)
    return [
        Caucus(members[own], at, alone[own], error[own], _spread(point[own], error[own]))
        for at in middles
        if (own := (joined == at) & is_kept).any()
    ]


def are_strays(side: Integers, point: Floats, middles: dict[int, float]) -> Flags:
    """Someone beyond the other party's middle has changed party, or is not who the record says."""
    return (point - [middles.get(-at, np.nan) for at in side]) * side < 0


def _spread(point: Floats, error: Floats) -> float:
    """A party that votes as one has points that differ by less than their errors."""
    return max(point.std(), min(float(np.median(error)), sizes.WITHIN_PARTY_SD))
