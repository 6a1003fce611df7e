"""Possible scores for each of a state's members, and how evidence moves them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from polarization.common.arrays import Floats, Integers


@dataclass(frozen=True)
class MemberDraws:
    # The members' numbers, rising.
    members: Integers
    # [draw, member]
    scores: Floats
    # Their covariance is `diag(own) + left.T @ right`. It is kept in closed form, since one taken
    # from the draws would tie strangers together by chance.
    own: Floats
    left: Floats
    right: Floats

    def places(self, members: Integers) -> Integers:
        return np.searchsorted(self.members, members)

    @cached_property
    def variance(self) -> Floats:
        return self.own + np.einsum("ij,ij->j", self.left, self.right)

    def with_own_errors(self, errors: Floats, sd: Floats) -> "MemberDraws":
        """Add an error for each member. `errors` [draw, member] have a standard deviation of 1."""
        return replace(self, scores=self.scores + errors * sd, own=self.own + sd**2)

    def with_shared_errors(self, errors: Floats, loadings: Floats) -> "MemberDraws":
        """Add `errors` [draw, error], which move the members by `loadings` [error, member]."""
        return self._changed(errors @ loadings, loadings, loadings)

    def moved(self, by: Floats) -> "MemberDraws":
        return replace(self, scores=self.scores + by)

    def told(self, slopes: Floats, surprises: Floats, noise: Floats) -> "MemberDraws":
        """Bayes' rule, as in an ensemble Kalman filter.

        Some figures were observed, with errors whose covariance is `noise`. `slopes` [figure,
        member] says how they depend on the scores. `surprises` [draw, figure] is how far they
        were from those that each draw would have given, its errors included.
        """
        together = slopes * self.own + slopes @ self.left.T @ self.right
        gain = np.linalg.inv(together @ slopes.T + noise) @ together
        return self._changed(surprises @ gain, together, -gain)

    def _changed(self, by: Floats, left: Floats, right: Floats) -> "MemberDraws":
        factors = np.concatenate([self.left, left]), np.concatenate([self.right, right])
        return MemberDraws(self.members, self.scores + by, self.own, *factors)
