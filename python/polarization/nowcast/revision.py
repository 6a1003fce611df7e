"""What the publishers' next run of their method may do to scores, besides what votes foretell.

For every two years of votes that are added, each party's median moves by the error that the
publishers themselves state for it, and its spread changes by as much. Nothing here is fitted to a
past revision.
"""

from dataclasses import dataclass

import numpy as np

from polarization.common import sizes
from polarization.common.arrays import Flags, Floats
from polarization.nowcast.guessed import Guesses
from polarization.nowcast.member_draws import MemberDraws


@dataclass(frozen=True)
class Party:
    """One party in one chamber. The flags are for each member who is drawn."""

    side: int
    stated_error: float
    is_member: Flags
    # In the last published year, or before the years that the two releases are compared in.
    is_sitting: Flags
    is_gone: Flags


def own_errors(unseen: Floats, reliability: Floats) -> Floats:
    """From the share of each career that the score has not seen, and how well our votes show it."""
    variance = (1 - reliability) * sizes.DRIFT**2 + reliability * sizes.MISFIT**2
    return np.hypot(unseen * np.sqrt(variance), sizes.RERUN)


def revise(
    draws: MemberDraws, guesses: Guesses, own: Floats, parties: list[Party], years: int, name: str
) -> MemberDraws:
    """Those who are gone move apart from the rest: only a chain of colleagues ties the two."""
    own = own * np.isfinite(guesses.scores[draws.members])
    mean, loadings = draws.scores.mean(axis=0), np.zeros((2, 3, len(own)))
    for party in parties:
        variance = party.stated_error**2 * years / 2
        # The members' own errors already give the median some of that.
        given = np.pi / 2 * (own**2 @ party.is_sitting) / max(party.is_sitting.sum(), 1) ** 2
        outward = guesses.standardized(mean, party.side)
        remains = party.is_member & ~party.is_gone
        loadings[int(party.side > 0)] += [
            np.sqrt(max(variance - given, 0)) * remains,
            np.sqrt(variance) * remains * outward,
            np.sqrt(variance) * party.is_member * party.is_gone,
        ]
    draws = draws.with_own_errors(guesses.dice.normals(draws.members, name), own)
    shared = guesses.dice.normals(6, name, "parties")
    return draws.with_shared_errors(shared, loadings.reshape(6, -1))
