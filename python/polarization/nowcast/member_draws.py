"""Possible scores for each of a state's members, and how evidence moves them."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg import solve

from polarization.arrays import Floats, Integers


@dataclass(frozen=True)
class MemberDraws:
    # The members' numbers, rising.
    members: Integers
    # [draw, member]
    scores: Floats
    # Kept in closed form, since one taken from the draws would tie strangers together by chance.
    covariance: Floats

    def places(self, members: Integers) -> Integers:
        return np.searchsorted(self.members, members)

    @property
    def variance(self) -> Floats:
        return self.covariance.diagonal()

    def with_own_errors(self, errors: Floats, sd: Floats) -> "MemberDraws":
        """Add an error for each member. `errors` [draw, member] have a standard deviation of 1."""
        covariance = self.covariance + np.diag(sd**2)
        return MemberDraws(self.members, self.scores + errors * sd, covariance)

    def with_shared_errors(self, errors: Floats, loadings: Floats) -> "MemberDraws":
        """Add `errors` [draw, error], which move the members by `loadings` [error, member]."""
        covariance = self.covariance + loadings.T @ loadings
        return MemberDraws(self.members, self.scores + errors @ loadings, covariance)

    def moved(self, by: Floats) -> "MemberDraws":
        return replace(self, scores=self.scores + by)

    def told(self, slopes: Floats, surprises: Floats, noise: Floats) -> "MemberDraws":
        """Bayes' rule, as in an ensemble Kalman filter.

        Some figures were observed, with errors whose covariance is `noise`. `slopes` [figure,
        member] says how they depend on the scores. `surprises` [draw, figure] is how far they
        were from those that each draw would have given, its errors included.
        """
        together = slopes @ self.covariance
        gain = solve(together @ slopes.T + noise, together, assume_a="pos", check_finite=False)
        covariance = self.covariance - together.T @ gain
        return MemberDraws(self.members, self.scores + surprises @ gain, covariance)
