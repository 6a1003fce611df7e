"""The change since the last published value: the mean of a ridge regression and extra trees.

The settings were chosen on targets up to 2010, before the years that the docs grade.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.linear_model import Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

LONGEST_TESTED_HORIZON = 6
SEAT_INPUTS = "x_seats__"


def inputs_of(cases: pd.DataFrame) -> list[str]:
    return [name for name in cases if name.startswith("x_")]


def _matrix(cases: pd.DataFrame, inputs: list[str]) -> NDArray[np.float64]:
    """Every input is a push away from "no change", so an unknown one pushes by nothing."""
    return np.nan_to_num(cases[inputs].to_numpy(dtype=float, na_value=np.nan))


@dataclass(frozen=True)
class ChangeModel:
    inputs: list[str]
    ridge: Pipeline
    trees: ExtraTreesRegressor

    @classmethod
    def fit(cls, known: pd.DataFrame, seed: int) -> "ChangeModel":
        inputs = inputs_of(known)
        x, change = _matrix(known, inputs), (known.actual - known.origin_value).to_numpy()
        ridge = make_pipeline(StandardScaler(), Ridge(alpha=300))
        # Neighbouring cases share most of their years, so a tree loses little on 40% of them.
        trees = ExtraTreesRegressor(
            30,
            min_samples_leaf=5,
            max_features=0.4,
            bootstrap=True,
            max_samples=0.4,
            random_state=seed,
        )
        return cls(inputs, ridge.fit(x, change), trees.fit(x, change))

    def predict(self, cases: pd.DataFrame) -> NDArray[np.float64]:
        x = _matrix(cases, self.inputs)
        change = (self.ridge.predict(x) + self.trees.predict(x)) / 2
        return np.maximum(cases.origin_value.to_numpy() + change, 0)

    def predict_without_seats(self, cases: pd.DataFrame) -> NDArray[np.float64]:
        return self.predict(
            cases.assign(**{name: np.nan for name in self.inputs if name.startswith(SEAT_INPUTS)})
        )
