"""Place members on one line from their votes: the two-parameter logit model, by Newton's method.

A member at `x` votes yea with odds `exp(2 * (a + b * x))`, where `a` and `b` belong to the roll
call. Normal priors on all three keep every estimate finite when votes split the members perfectly.
Members and roll calls take turns at a Newton step, each all at once, and the members are then
rescaled, since votes fix neither the line's origin nor its unit. Nothing is drawn at random.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polarization.common import sizes
from polarization.common.arrays import Floats, Integers

# Single precision doubles the speed, and its error is far below the tolerance.
Singles = NDArray[np.float32]

_TOLERANCE, _MOST_STEPS, _MOMENTUM = 3e-3, 100, 0.5
# Newton's method overshoots where the likelihood is nearly flat.
_LONGEST_ROLL_CALL_STEP, _LONGEST_MEMBER_STEP = 1.5, 0.5


@dataclass(frozen=True)
class Points:
    """Each member's place, with mean 0 and spread 1. NaN for those who never voted."""

    point: Floats
    # Given the roll calls' parameters.
    std_error: Floats
    # The same two with the pull toward the party taken out again: what the votes alone say.
    unpulled: Floats
    unpulled_error: Floats


class Ballots:
    """Roll calls that the same members could vote on: 1 for yea, -1 for nay and 0 for neither.

    `members` numbers the rows of `votes`, so that the ballots of several years share members.
    The roll calls' parameters stay here, and the next fit starts from them.
    """

    def __init__(self, members: Integers, votes: NDArray[np.number]) -> None:
        self.members = members
        self.votes = np.ascontiguousarray(votes, dtype=np.float32)
        self.present = np.abs(self.votes)
        self._parameters = np.zeros((2, votes.shape[1]), np.float32)

    def first_guess(self, sides: Integers) -> Singles:
        """The direction in which the votes vary most, reached from the parties' own."""
        centred = self.votes - self.present * (self.votes.sum(0) / self.present.sum(0).clip(1))
        parties = (sides - sides.mean()).astype(np.float32)
        guess = parties if parties.any() else centred[:, np.argmax((centred**2).sum(0))]
        for _ in range(4):
            guess = _standard(centred @ (guess @ centred))
        return guess if guess @ parties >= 0 else -guess

    def step(self, points: Singles) -> tuple[Singles, Singles]:
        """Move the roll calls toward these points. Returns each member's slope and curvature."""
        powers = np.array([np.ones_like(points), points, points**2])
        precision = 1 / sizes.ROLL_CALL_SD**2
        for _ in range(1 if self._parameters.any() else 3):
            residuals, weights = self._misfit(powers)
            by_a, by_b = powers[:2] @ residuals - precision * self._parameters
            aa, ab, bb = powers @ weights
            aa, bb = aa + precision, bb + precision
            move = np.array([bb * by_a - ab * by_b, aa * by_b - ab * by_a]) / (aa * bb - ab**2)
            self._parameters += move / np.maximum(1, np.abs(move).max(0) / _LONGEST_ROLL_CALL_STEP)
        residuals, weights = self._misfit(powers)
        return residuals @ self._parameters[1], weights @ self._parameters[1] ** 2

    def _misfit(self, powers: Singles) -> tuple[Singles, Singles]:
        expected = powers[:2].T @ self._parameters
        np.tanh(expected, out=expected)
        expected *= self.present
        residuals = self.votes - expected
        expected *= expected
        return residuals, np.subtract(self.present, expected, out=expected)


def fit(ballots: Sequence[Ballots], sides: Integers) -> Points:
    """One point for each member, from all the ballots together.

    `sides` is -1 for a Democrat, 1 for a Republican and 0 for anyone else. A member with few votes
    stays near their party, where a prior about the chamber's centre would make them a moderate.
    """
    cast, guesses = np.zeros(len(sides)), np.zeros(len(sides))
    for each in ballots:
        guess = each.first_guess(sides[each.members])
        # Without parties a guess may face either way, so it is turned to agree with the others.
        if not sides.any() and guess @ guesses[each.members] < 0:
            guess = -guess
        cast[each.members] += each.present.sum(1)
        guesses[each.members] += each.present.sum(1) * guess
    voted = cast > 0
    groups = sides[voted] + 1
    x = last = _standard(guesses[voted] / cast[voted])
    # Those of no known party could be anywhere.
    precision = np.where(groups == 1, 1, 1 / sizes.WITHIN_PARTY_SD**2)
    everyone = np.zeros(len(sides), np.float32)
    for steps in range(_MOST_STEPS):
        everyone[voted] = x
        slope, curvature = totals = np.zeros((2, len(sides)))
        for each in ballots:
            totals[:, each.members] += each.step(everyone[each.members])
        information = curvature[voted] + precision
        move = (slope[voted] - precision * (x - _party_means(x, groups))) / information
        new = _standard(x + move.clip(-_LONGEST_MEMBER_STEP, _LONGEST_MEMBER_STEP))
        if np.abs(new - x).max() < _TOLERANCE:
            break
        is_on_course = steps > 1 and (new - x) @ (new - last) > 0
        x, last = new + _MOMENTUM * is_on_course * (new - last), new
    columns = np.full((4, len(sides)), np.nan)
    told, means = curvature[voted].clip(1e-6), _party_means(new, groups)
    alone = means + (new - means) * information / told
    columns[:, voted] = new, information**-0.5, alone, told**-0.5
    return Points(*columns)


def _party_means(x: Floats, groups: Integers) -> Floats:
    return np.bincount(groups, x)[groups] / np.bincount(groups)[groups]


def _standard(x: NDArray[Any]) -> NDArray[Any]:
    centred = x - x.mean()
    return centred / max(np.sqrt(centred @ centred / len(x)), 1e-9)
