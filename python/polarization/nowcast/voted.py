"""What votes do to the members' draws: they place the newcomers, and re-score those who stayed."""

import numpy as np

from polarization.common import sizes
from polarization.common.arrays import Flags, Floats
from polarization.nowcast.guessed import Guesses
from polarization.nowcast.member_draws import MemberDraws
from polarization.votes.bridge import Caucus


def hear(draws: MemberDraws, caucuses: list[Caucus], guesses: Guesses) -> tuple[MemberDraws, Flags]:
    """Move the newcomers from their guesses toward their signals, caucus by caucus.

    Also says whose own votes tell enough to give them a score. That is judged before the solvers'
    difference is added, which grows with how far out a member is.
    """
    removed = np.zeros(len(draws.members))
    for number, caucus in enumerate(caucuses):
        score = guesses.scores[caucus.members]
        newcomers = caucus.members[np.isnan(score)]
        is_drawn = np.isin(newcomers, draws.members)
        if not is_drawn.any():
            continue
        signals = caucus.signals(score, guesses.spreads[caucus.side])
        noise, at = signals.covariance[is_drawn][:, is_drawn], draws.places(newcomers[is_drawn])
        errors = guesses.dice.normals(newcomers[is_drawn], "votes", number)
        heard = signals.score[is_drawn] - errors @ np.linalg.cholesky(noise).T
        surprises = heard - draws.scores[:, at]
        unheard = draws.variance[at]
        draws = draws.told_of(at, surprises, noise)
        removed[at] = 1 - (1 - removed[at]) * draws.variance[at] / unheard

        # The publishers' solver may both move and spread the newcomers.
        loadings, after = np.zeros((2, len(draws.members))), draws.scores[:, at].mean(axis=0)
        loadings[0, at] = sizes.SOLVERS_DIFFER
        loadings[1, at] = sizes.SOLVERS_DIFFER * guesses.standardized(after, caucus.side)
        draws = draws.with_shared_errors(guesses.dice.normals(2, "bridge", number), loadings)
    return draws, removed > sizes.LEAST_VARIANCE_REMOVED


def rescore(caucuses: list[Caucus], scores: Floats, share: Floats) -> tuple[Floats, Floats]:
    """`Caucus.rescored` for all of a state's members, some of whom have sat in both chambers."""
    moves, weights, best = np.zeros((3, len(scores)))
    for caucus in caucuses:
        at = caucus.members
        move, reliability = caucus.rescored(scores[at], share[at])
        moves[at] += reliability * move
        weights[at] += reliability
        best[at] = np.maximum(best[at], reliability)
    return moves / weights.clip(1e-12), best
