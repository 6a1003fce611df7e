"""What votes do to the members' draws: they place the newcomers, and re-score those who stayed."""

import numpy as np

from polarization.common.arrays import Flags, Floats
from polarization.nowcast.guessed import Guesses
from polarization.nowcast.member_draws import MemberDraws
from polarization.votes.bridge import Caucus

# The publishers' solver is not ours, and may move and spread a caucus's newcomers by this much.
SOLVERS_DIFFER = 0.05
# Votes must remove this share of the guess's variance before a score is called a person's own.
_LEAST_VARIANCE_REMOVED = 1 / 3


def hear(draws: MemberDraws, caucuses: list[Caucus], guesses: Guesses) -> tuple[MemberDraws, Flags]:
    """Move the newcomers from their guesses toward their signals, caucus by caucus.

    Also says whose own votes tell enough to give them a score. That is judged before the errors
    of the line are added, which grow with how far out a member is.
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
        before = draws.scores[:, at]
        surprises = signals.score[is_drawn] - before - errors @ np.linalg.cholesky(noise).T
        unheard = draws.variance[at]
        draws = draws.told(1.0 * (draws.members == newcomers[is_drawn, None]), surprises, noise)
        removed[at] = 1 - (1 - removed[at]) * draws.variance[at] / unheard

        # The guesses know no better than the line how widely newcomers are spread. So an error in
        # its slope widens the draws, and does not send them back toward the guesses.
        loadings, after = np.zeros((3, len(draws.members))), draws.scores[:, at].mean(axis=0)
        loadings[0, at] = signals.slope_error * (after - before.mean(axis=0))
        loadings[1, at] = SOLVERS_DIFFER
        loadings[2, at] = SOLVERS_DIFFER * guesses.standardized(after, caucus.side)
        draws = draws.with_shared_errors(guesses.dice.normals(3, "bridge", number), loadings)
    return draws, removed > _LEAST_VARIANCE_REMOVED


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
