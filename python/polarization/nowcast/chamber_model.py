"""The chamber model: the change since the last published value, from seats and trends alone.

It stands in where we cannot follow the members, and is their baseline where we can. It is a ridge
regression, pooled over states, chambers and horizons.
"""

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge

from polarization.nowcast.features import learn_pushes
from polarization.nowcast.learning import PushScaler, inputs_of, recency
from polarization.nowcast.measures import DISTANCE

_FIRST_ORIGIN = 1997
_FEWEST_CASES = 50
_KEY = ["release", "measure", "state", "chamber", "origin_year", "year"]
_IMPLIED_DISTANCE = "x_seats__implied_distance"


def walk_releases(cases: pd.DataFrame, features: pd.DataFrame) -> pd.DataFrame:
    """An estimate for every case, from a model that knew nothing after the year it was made in.

    `push` is what the user's features would add to it.
    """
    series = cases.sort_values(_KEY).groupby(["release", "measure"])
    return pd.concat(_with_pushes(_walk(own), features) for _, own in series)


def _walk(cases: pd.DataFrame) -> pd.DataFrame:
    """One measure of one release."""
    no_seats = cases.assign(**dict.fromkeys(cases.filter(regex="^x_seats__"), 0.0))
    inputs = np.array([inputs_of(cases), inputs_of(no_seats)])
    # The last value and, for the distance, what the new seats do to it by arithmetic alone.
    implied = (cases.measure == DISTANCE) * cases.get(_IMPLIED_DISTANCE, 0)
    start = np.array([cases.origin_value + implied.fillna(0), cases.origin_value], float)
    change = cases.actual.to_numpy(float) - start[0]
    known_in, made_in = cases.known_in.to_numpy(float, na_value=np.nan), cases.made_in.to_numpy()
    estimates = np.full(start.shape, np.nan)
    for origin in np.unique(made_in[made_in >= _FIRST_ORIGIN]):
        is_known, is_due = known_in <= origin, made_in == origin
        if is_known.sum() >= _FEWEST_CASES:
            x, weight = inputs[0, is_known], recency(origin - known_in[is_known].astype(int))
            scaler = PushScaler().fit(x)
            ridge = Ridge(300).fit(scaler.transform(x), change[is_known], weight / weight.mean())
            moved = (scaler.transform(inputs[:, is_due]) * ridge.coef_).sum(axis=2)
            estimates[:, is_due] = np.maximum(start[:, is_due] + ridge.intercept_ + moved, 0)
    return cases.assign(predicted=estimates[0], predicted_without_seats=estimates[1])


def _with_pushes(rows: pd.DataFrame, features: pd.DataFrame) -> pd.DataFrame:
    rows = rows.assign(error=rows.actual - rows.predicted, exposure=rows.elections)
    if features.empty:
        rows["push"] = 0.0
    else:
        pushes = learn_pushes(rows.dropna(subset=["error", "known_in"]), features)
        rows = rows.merge(pushes, how="left").eval("push = push.fillna(0) * exposure")
    return rows[[*_KEY, "predicted", "predicted_without_seats", "push"]]
