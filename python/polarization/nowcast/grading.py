"""Did the ranges that rest on joint draws hold: a chamber's rank, and its change between years?"""

import numpy as np
import pandas as pd

from polarization.common.arrays import Floats, rank_bounds
from polarization.common.frames import stack
from polarization.common.reference import MEASURES

_RUN = ["release", "lag", "made_in", "kind", "measure"]
_TYPES = {"release": "str", "lag": int, "made_in": int, "kind": "str", "measure": "str"}
_TYPES |= {"year": int, "graded": "str", "is_held": bool, "width": float}


def grade_ranges(
    estimates: pd.DataFrame, draws: Floats, tables: dict[str, pd.DataFrame]
) -> pd.DataFrame:
    """`draws` has a row for each estimate."""
    key = ["release", "state", "chamber", "year"]
    actual = tables["aggregates"].melt(key, MEASURES, "measure", "actual").dropna()
    runs = tables["origins"][["release", "lag", "made_in", "is_vintage", "graded_by"]]
    rows = (
        estimates.assign(row=np.arange(len(estimates)), is_vintage=estimates.kind == "vintage")
        .merge(runs.drop_duplicates())
        .merge(actual.rename(columns={"release": "graded_by"}))
    )
    # An origin at a time, since every pair of years gets its own copy of the draws.
    origins = rows.groupby("made_in")
    return stack((grade(own, draws) for grade in (_ranks, _changes) for _, own in origins), _TYPES)


def _ranks(rows: pd.DataFrame, draws: Floats) -> pd.DataFrame:
    lower, upper, actual = np.empty((3, len(rows)))
    for at in rows.groupby([*_RUN, "year", "chamber"]).indices.values():
        lower[at], upper[at] = rank_bounds(-draws[rows.row.to_numpy()[at]].T)
        published = rows.actual.to_numpy()[at]
        actual[at] = 1 + (published > published[:, None]).sum(axis=1)
    is_held = (lower <= actual) & (actual <= upper)
    return rows.assign(graded="rank", is_held=is_held, width=upper - lower)


def _changes(rows: pd.DataFrame, draws: Floats) -> pd.DataFrame:
    pairs = rows.merge(rows, on=[*_RUN, "state", "chamber"], suffixes=("_before", ""))
    pairs = pairs[pairs.year_before < pairs.year]
    changes, tenth = np.sort(draws[pairs.row] - draws[pairs.row_before]), draws.shape[1] // 10
    lower, upper = changes[:, tenth], changes[:, -1 - tenth]
    # The publishers round to three decimals.
    is_held = (pairs.actual - pairs.actual_before).between(lower - 1e-3, upper + 1e-3)
    return pairs.assign(graded="change", is_held=is_held, width=upper - lower)
