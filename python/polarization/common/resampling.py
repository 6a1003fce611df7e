"""Intervals that resample whole states, since a state's years and chambers err together."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd

from polarization.common.arrays import Floats

_RESAMPLES = 2000


@cache
def _times_drawn(states: int, seed: int) -> Floats:
    draws = np.random.default_rng(seed).multinomial(states, np.full(states, 1 / states), _RESAMPLES)
    return draws.astype(float)


def rmse_interval(
    states: pd.Series, sums: Floats, compare: Callable[[Floats, Floats], Floats], seed: int
) -> tuple[float, float, float]:
    """`compare(rmse_a, rmse_b)` and its 95% bounds.

    Each row of `sums` belongs to a state, and holds a's squared error, b's, and a count of cases.
    """
    by_state = pd.DataFrame(sums).groupby(states.to_numpy()).sum().to_numpy()
    by_state = by_state[by_state[:, 2] > 0]
    totals = np.vstack([by_state.sum(axis=0), _times_drawn(len(by_state), seed) @ by_state])
    with np.errstate(divide="ignore", invalid="ignore"):
        compared = compare(*np.sqrt(totals[:, :2] / totals[:, 2:]).T)
    lower, upper = np.quantile(compared[1:], [0.025, 0.975])
    return float(compared[0]), float(lower), float(upper)


def compare_errors(
    pairs: pd.DataFrame, compare: Callable[[Floats, Floats], Floats], seed: int
) -> pd.DataFrame:
    """Compare two models in each group, from rows of `state, squared_a, squared_b, n` and keys."""
    sums = ["squared_a", "squared_b", "n"]
    key = [name for name in pairs if name not in ("state", *sums)]
    rows = []
    # In one order, so that every build adds them up alike.
    for names, group in pairs.sort_values(list(pairs)).groupby(key):
        total = group[sums].sum()
        interval = rmse_interval(group.state, group[sums].to_numpy(dtype=float), compare, seed)
        rows.append((*names, total.n, *np.sqrt(total[sums[:2]] / total.n), *interval))
    return pd.DataFrame(
        rows, columns=[*key, "n", "rmse_a", "rmse_b", "estimate", "lower_95", "upper_95"]
    )
