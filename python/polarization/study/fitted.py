"""A fitted model as plain numbers: how it predicts, and how it goes to and from a table."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from polarization.common.arrays import Floats

MODELS = ("ols", "svm", "ann")
# The parameters whose first axis runs over the features. Any other axis is a `position`.
_BY_FEATURE = {"scale_min", "scale_max", "coefficient", "support_vector", "hidden_weight"}


@dataclass(frozen=True)
class Scaling:
    """Min-max scaling. Values outside the training range are not clipped."""

    features: list[str]
    lowest: Floats
    highest: Floats

    @classmethod
    def fit(cls, training: pd.DataFrame) -> "Scaling":
        values = training.to_numpy(dtype=float)
        return cls(list(training.columns), values.min(axis=0), values.max(axis=0))

    def apply(self, rows: pd.DataFrame) -> Floats:
        span = np.where(self.highest > self.lowest, self.highest - self.lowest, 1)
        return (rows[self.features].to_numpy(dtype=float) - self.lowest) / span


def rbf_kernel(x: Floats, other: Floats, gamma: float) -> Floats:
    return np.exp(-gamma * cdist(x, other, "sqeuclidean"))


@dataclass(frozen=True)
class Fitted:
    model: str
    scaling: Scaling
    parameters: dict[str, Floats]

    def predict(self, rows: pd.DataFrame) -> Floats:
        return self.predict_scaled(self.scaling.apply(rows))

    def predict_scaled(self, x: Floats) -> Floats:
        p = self.parameters
        if self.model == "ols":
            return x @ p["coefficient"] + p["intercept"]
        if self.model == "svm":
            # A label that fits inside the margin leaves no support vector, and no rows stored.
            vectors = p.get("support_vector", np.empty((x.shape[1], 0))).T
            return (
                rbf_kernel(x, vectors, float(p["gamma"])) @ p.get("dual_coefficient", np.empty(0))
                + p["intercept"]
            )
        hidden = np.maximum(x @ p["hidden_weight"] + p["hidden_bias"], 0)
        return hidden @ p["output_weight"] + p["intercept"]

    def to_rows(self) -> pd.DataFrame:
        arrays = {
            "scale_min": self.scaling.lowest,
            "scale_max": self.scaling.highest,
            **self.parameters,
        }
        rows = []
        for name, array in arrays.items():
            for index, value in np.ndenumerate(array):
                axes = list(index)
                feature = self.scaling.features[axes.pop(0)] if name in _BY_FEATURE else None
                rows.append((self.model, name, feature, axes[0] + 1 if axes else None, value))
        frame = pd.DataFrame(rows, columns=["model", "parameter", "feature", "position", "value"])
        return frame.astype({"position": "Int64"})

    @classmethod
    def from_rows(cls, rows: pd.DataFrame) -> "Fitted":
        """The inverse of `to_rows`, for one model's rows in any order."""
        arrays = {}
        for name, own in rows.sort_values(["feature", "position"]).groupby("parameter"):
            shape = [
                own[axis].nunique() for axis in ("feature", "position") if own[axis].notna().any()
            ]
            arrays[str(name)] = own.value.to_numpy().reshape(shape)
        features = sorted(rows.feature.dropna().unique())
        scaling = Scaling(features, arrays.pop("scale_min"), arrays.pop("scale_max"))
        return cls(rows.model.iloc[0], scaling, arrays)
