"""Possible scores for each of a state's members, and how evidence moves them."""

from dataclasses import dataclass, replace

import numpy as np

from polarization.common.arrays import Floats, Integers


@dataclass(frozen=True)
class MemberDraws:
    # The members' numbers, rising.
    members: Integers
    # [draw, member]
    scores: Floats
    # Their covariance is `diag(own)`, plus `left.T @ right` for each pair of factors. It is kept in
    # closed form, since one taken from the draws would tie strangers together by chance.
    own: Floats
    factors: tuple[tuple[Floats, Floats], ...]
    # Its diagonal.
    variance: Floats

    @classmethod
    def of(cls, members: Integers, scores: Floats, own: Floats, loadings: Floats) -> "MemberDraws":
        """From scores that have errors of their `own`, and shared ones with these `loadings`."""
        return cls(members, scores, own, ((loadings, loadings),), own + (loadings**2).sum(axis=0))

    def places(self, members: Integers) -> Integers:
        return self.members.searchsorted(members)

    def with_own_errors(self, errors: Floats, sd: Floats) -> "MemberDraws":
        """Add an error for each member. `errors` [draw, member] have a standard deviation of 1."""
        own, variance = self.own + sd**2, self.variance + sd**2
        return replace(self, scores=self.scores + errors * sd, own=own, variance=variance)

    def with_shared_errors(self, errors: Floats, loadings: Floats) -> "MemberDraws":
        """Add `errors` [draw, error], which move the members by `loadings` [error, member]."""
        return self._changed(errors, loadings, loadings)

    def moved(self, by: Floats) -> "MemberDraws":
        return replace(self, scores=self.scores + by)

    def told(self, slopes: Floats, surprises: Floats, noise: Floats) -> "MemberDraws":
        """Bayes' rule, as in an ensemble Kalman filter.

        Some figures were observed, with errors whose covariance is `noise`. `slopes` [figure,
        member] says how they depend on the scores. `surprises` [draw, figure] is how far they
        were from those that each draw would have given, its errors included.
        """
        together = slopes * self.own
        for left, right in self.factors:
            together += slopes @ left.T @ right
        return self._updated(together, together @ slopes.T + noise, surprises)

    def told_of(self, at: Integers, surprises: Floats, noise: Floats) -> "MemberDraws":
        """The same, where the figures are the scores at these places."""
        together = np.zeros((len(at), len(self.own)))
        together[np.arange(len(at)), at] = self.own[at]
        for left, right in self.factors:
            together += left[:, at].T @ right
        return self._updated(together, together[:, at] + noise, surprises)

    def _updated(self, together: Floats, spread: Floats, surprises: Floats) -> "MemberDraws":
        return self._changed(surprises, -together, np.linalg.inv(spread) @ together)

    def _changed(self, errors: Floats, left: Floats, right: Floats) -> "MemberDraws":
        scores = errors @ right
        scores += self.scores
        variance = self.variance + np.einsum("ij,ij->j", left, right)
        return MemberDraws(self.members, scores, self.own, (*self.factors, (left, right)), variance)
