"""The kinds of array that the models pass around, and the ranks of scores."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]


def rank_bounds(scores: Floats) -> Integers:
    """[2, member]: the middle 80% of each member's ranks from 1, in `scores` [draw, member]."""
    draws, size = scores.shape
    # Counting how often each member takes each place is much quicker than sorting their places.
    counts = np.bincount((scores.argsort() * size + np.arange(size)).ravel(), minlength=size**2)
    at_or_before = counts.reshape(size, size).cumsum(axis=1)
    nths = draws // 10, draws - 1 - draws // 10
    return np.array([1 + (at_or_before <= nth).sum(axis=1) for nth in nths])


def places(scores: Floats) -> Integers:
    """[2, member]: the first and the last place, from 1, of those who have that member's score.

    Equal scores come out of a sum a few bits apart, and those bits must not put them in order.
    """
    level = scores.round(9)
    ordered = np.sort(level)
    return np.array([ordered.searchsorted(level) + 1, ordered.searchsorted(level, "right")])
