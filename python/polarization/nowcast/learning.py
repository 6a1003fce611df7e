"""What the nowcast's regressions share: how old outcomes fade, and how inputs are scaled.

scikit-learn is imported late, since it takes seconds to load and most rebuilds fit no regression.
"""

from typing import Any

import numpy as np
import pandas as pd

from polarization.common import sizes
from polarization.common.arrays import Floats, Integers


def recency(age: Integers) -> Floats:
    """The weight of an outcome published `age` years before the origin."""
    return 0.5 ** (age / sizes.HALF_LIFE)


def inputs_of(cases: pd.DataFrame) -> Floats:
    """The columns named `x_...`, with NaN where one is unknown."""
    return cases.filter(regex="^x_").to_numpy(dtype=float, na_value=np.nan)


def standardized(x: Floats, centres: Floats, scales: Floats) -> Floats:
    return (np.nan_to_num(x) - centres) / scales


def new_ridge(penalty: float) -> Any:
    from sklearn.linear_model import Ridge

    return Ridge(penalty)


class PushScaler:
    """Standardize inputs that are pushes away from "no change": an unknown one pushes by nothing.

    An input that starts late is zero in nearly every training row. Its standard deviation is then
    tiny, and dividing by it would let a few rows set a huge coefficient for all later cases. It is
    divided by its typical size in the rows where it does push.
    """

    def __init__(self, x: Floats) -> None:
        from sklearn.preprocessing import StandardScaler

        standard = StandardScaler().fit(np.nan_to_num(x))
        self.centres, self.scales = standard.mean_, standard.scale_
        for column in np.flatnonzero(np.isfinite(x).mean(axis=0) < sizes.LEAST_SHARE_KNOWN):
            if len(pushes := x[np.abs(x[:, column]) > 0, column]):
                self.scales[column] = np.sqrt(np.mean(pushes**2))

    def transform(self, x: Floats) -> Floats:
        return standardized(x, self.centres, self.scales)
