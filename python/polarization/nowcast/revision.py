"""What the publishers' next run of their method may do to scores, besides what votes foretell.

Each party's median moves, and its spread changes, by the error that the publishers themselves state
for that median, for every two years of votes that are added. Nothing here is fitted to a past revision.
"""

import numpy as np

from polarization.arrays import Flags, Floats, Integers
from polarization.nowcast.guessed import Guesses
from polarization.nowcast.member_draws import MemberDraws

# How far a member's later votes stand from their published score, and how far our score from some
# votes stands from the publishers' from the same ones. `voted_score_errors` measures both.
DRIFT, MISFIT = 0.25, 0.16
# What running the method again does to a score with no new vote behind it.
RERUN = 0.05


def revise(
    draws: MemberDraws,
    guesses: Guesses,
    side: Integers,
    unseen: Floats,
    reliability: Floats,
    stated_error: dict[int, Floats],
    is_gone: Flags,
    name: str,
) -> MemberDraws:
    """Each array has a value for every member in `draws`.

    `unseen` is the share of a career that the old score has not seen, and `reliability` how well
    our votes cover it. `stated_error` is each side's, for the years added. Those who are gone move
    apart from those who sit, since only a chain of colleagues ties them to one scale.
    """
    drift = unseen * np.sqrt(DRIFT**2 - reliability * (DRIFT**2 - MISFIT**2))
    own = np.hypot(drift, RERUN) * np.isfinite(guesses.scores[draws.members])
    mean = draws.scores.mean(axis=0)
    side = np.where(side == 0, np.sign(mean - guesses.means[0]), side)
    loadings = []
    for at, error in stated_error.items():
        sits = error * (side == at) * ~is_gone
        outward = (mean - guesses.means[at]) / guesses.spreads[at]
        loadings += [sits, sits * outward, error * (side == at) * is_gone]
    draws = draws.with_own_errors(guesses.dice.normals(draws.members, name), own)
    shared = guesses.dice.normals(len(loadings), name, "parties")
    return draws.with_shared_errors(shared, np.array(loadings))
