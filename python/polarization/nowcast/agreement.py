"""Make the members' draws agree with the figures of a newer aggregate release."""

from collections.abc import Callable

import numpy as np

from polarization.common import sizes
from polarization.common.arrays import Floats, Integers, places
from polarization.common.reference import SIDES
from polarization.nowcast.legislature import Published
from polarization.nowcast.measures import DISTANCE, Lineup
from polarization.nowcast.member_draws import MemberDraws
from polarization.nowcast.randomness import Dice


def agree(
    draws: MemberDraws,
    evidence: list[tuple[Integers, Published]],
    seated: Callable[[MemberDraws, Integers], Lineup],
    dice: Dice,
) -> MemberDraws:
    """`evidence` is some rosters, each with the figures that were published of it."""
    for step in range(sizes.AGREEMENT_STEPS):
        slopes, surprises, errors = [], [], []
        for roster, published in evidence:
            lineup, at = seated(draws, roster), draws.places(roster)
            drawn = lineup.figures(with_chamber=False)
            for figure, slope, size in _slopes(lineup, draws.variance[at], drawn):
                surprise = published[figure] - drawn[figure]
                if np.isfinite(surprise).all():
                    slopes.append(np.bincount(at, slope, len(draws.members)))
                    surprises.append(surprise)
                    errors.append(sizes.ONE_MEMBER / size + sizes.ROUNDING)
        if slopes:
            noise = np.sqrt(sizes.AGREEMENT_STEPS) * np.array(errors)
            heard = np.transpose(surprises) + noise * dice.normals(len(noise), "agree", step)
            draws = draws.told(np.array(slopes), heard, np.diag(noise**2))
    return draws


def _slopes(
    lineup: Lineup, variance: Floats, drawn: dict[str, Floats]
) -> list[tuple[str, Floats, float]]:
    """Each figure, how it moves with each member's score, and how many members it rests on."""
    score, size = lineup.scores.mean(axis=0), lineup.scores.shape[1]
    first, last = places(score)
    found = [(DISTANCE, 2 * (first + last - 1 - size) / max(size * (size - 1), 1), float(size))]
    for party, side in SIDES.items():
        belongs = np.atleast_2d(lineup.side == side).mean(axis=0)
        count = belongs.sum()
        medians, sds = drawn[f"{party}_median"], drawn[f"{party}_sd"]
        median, mean, sd = medians.mean(), drawn[f"{party}_mean"].mean(), sds.mean()
        if not sd > 0:
            continue
        # The chance of being the middle member.
        doubt = variance + medians.var() + (sd / count) ** 2
        middle = belongs * np.exp(-((score - median) ** 2) / (2 * doubt)) / np.sqrt(doubt)
        found += [
            (f"{party}_median", middle / max(middle.sum(), 1e-12), count),
            (f"{party}_mean", belongs / count, count),
            (f"{party}_sd", belongs * (score - mean) / ((count - 1) * sd), count),
        ]
    return found
