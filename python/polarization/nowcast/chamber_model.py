"""The chamber model: the change since the last published value, from seats and trends alone.

It stands in where we cannot follow the members, and is their baseline where we can. It is a ridge
regression, pooled over states, chambers and horizons.
"""

import numpy as np
import pandas as pd

from polarization.common import sizes
from polarization.common.arrays import Floats
from polarization.common.frames import stack
from polarization.nowcast.learning import PushScaler, inputs_of, new_ridge, recency
from polarization.nowcast.measures import DISTANCE
from polarization.nowcast.pushes import learn_pushes

_FIRST_ORIGIN = 1997
_SERIES = ["release", "measure"]
_KEY = [*_SERIES, "state", "chamber", "origin_year", "year"]
_TYPES: dict[str, object] = dict.fromkeys(_KEY[:4], "str") | {"origin_year": int, "year": int}
_TYPES |= dict.fromkeys(["predicted", "predicted_without_seats", "push"], float)
_IMPLIED_DISTANCE = "x_seats__implied_distance"


def estimate_past(cases: pd.DataFrame, features: pd.DataFrame) -> pd.DataFrame:
    """An estimate for every case, from a model that knew nothing after the year it was made in.

    `push` is what the user's features would add to it.
    """
    series = cases.sort_values(_KEY).groupby(_SERIES)
    estimates = (_walk(own, own) for _, own in series)
    return pd.concat(_with_pushes(own, own, features) for own in estimates)


def estimate_present(
    cases: pd.DataFrame, past: pd.DataFrame, features: pd.DataFrame
) -> pd.DataFrame:
    """The same for the years after the last origin. `past` has its cases with their estimates."""
    earlier = dict(list(past.sort_values(_KEY).groupby(_SERIES)))
    found = []
    for series, own in cases.sort_values(_KEY).groupby(_SERIES):
        known = earlier.get(series, past[:0])
        found.append(_with_pushes(_walk(own, known), known, features))
    return stack(found, _TYPES)


def _walk(cases: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """One measure of one release. Each origin learns from those of `known` that it could."""
    no_seats = cases.assign(**dict.fromkeys(cases.filter(regex="^x_seats__"), 0.0))
    inputs = np.array([inputs_of(cases), inputs_of(no_seats)])
    start = np.array([_start(cases), cases.origin_value], float)
    known_inputs, change = inputs_of(known), known.actual.to_numpy(float) - _start(known)
    known_in, made_in = known.known_in.to_numpy(float, na_value=np.nan), cases.made_in.to_numpy()
    estimates = np.full(start.shape, np.nan)
    for origin in np.unique(made_in[made_in >= _FIRST_ORIGIN]):
        is_known, is_due = known_in <= origin, made_in == origin
        if is_known.sum() >= sizes.FEWEST_CHAMBER_CASES:
            x, weight = known_inputs[is_known], recency(origin - known_in[is_known].astype(int))
            scaler, ridge = PushScaler(x), new_ridge(sizes.CHAMBER_PENALTY)
            ridge.fit(scaler.transform(x), change[is_known], weight / weight.mean())
            moved = (scaler.transform(inputs[:, is_due]) * ridge.coef_).sum(axis=2)
            estimates[:, is_due] = np.maximum(start[:, is_due] + ridge.intercept_ + moved, 0)
    return cases.assign(predicted=estimates[0], predicted_without_seats=estimates[1])


def _start(cases: pd.DataFrame) -> Floats:
    """The last value and, for the distance, what the new seats do to it by arithmetic alone."""
    implied = (cases.measure == DISTANCE) * cases.get(_IMPLIED_DISTANCE, 0)
    return np.array(cases.origin_value + implied.fillna(0), float)


def _with_pushes(rows: pd.DataFrame, known: pd.DataFrame, features: pd.DataFrame) -> pd.DataFrame:
    rows = rows.assign(push=0.0)
    if not features.empty:
        errors = known.assign(error=known.actual - known.predicted, exposure=known.elections)
        pushes = learn_pushes(errors.dropna(subset=["error", "known_in"]), features)
        rows = rows.drop(columns="push").merge(pushes, how="left")
        rows["push"] = rows.push.fillna(0) * rows.elections
    return rows[list(_TYPES)]
