"""One chamber in one fold, holding only what a model may learn from: the training rows."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from polarization.common.arrays import Floats
from polarization.common.errors import InputError
from polarization.common.reference import CHAMBERS
from polarization.study.designs import Fold, Split
from polarization.study.fitted import Fitted, Scaling
from polarization.study.flagging import is_strong


@dataclass(frozen=True)
class Study:
    """The study's rows (state, year and a label a chamber) and, row for row, their features."""

    rows: pd.DataFrame
    features: pd.DataFrame
    # None where the features are fixed and none is to be selected.
    min_correlation: float | None

    @classmethod
    def of(cls, rows: pd.DataFrame, values: pd.DataFrame, settings: pd.DataFrame) -> "Study":
        rows = rows[rows.is_study_row].sort_values(["year", "state"], ignore_index=True)
        wide = values.pivot(index=["state", "year"], columns="feature", values="value")
        features = wide.loc[list(zip(rows.state, rows.year, strict=True))].reset_index(drop=True)
        selects = settings.feature_set[0] == "selected"
        return cls(rows, features, float(settings.min_correlation[0]) if selects else None)


@dataclass(frozen=True)
class Task:
    fold: Fold
    chamber: str
    scaling: Scaling
    x: Floats
    y: Floats
    tuning_splits: list[Split]
    stopping_split: Split

    def fitted(self, model: str, **parameters: Floats | float) -> Fitted:
        arrays = {name: np.asarray(value, dtype=float) for name, value in parameters.items()}
        return Fitted(model, self.scaling, arrays)

    def on_network_rows(self) -> "Task":
        """Without the rows that the network sets aside to choose its epoch. For fitting only."""
        fit, _ = self.stopping_split
        return replace(self, x=self.x[fit], y=self.y[fit])


def tasks_for(study: Study, fold: Fold) -> list[Task]:
    features, labels = study.features.iloc[fold.train], study.rows.iloc[fold.train]
    if study.min_correlation is not None:
        features = features.loc[:, features.nunique() > 1]
        strongest = pd.concat(
            [features.corrwith(labels[name]).abs() for name in CHAMBERS], axis=1
        ).max(axis=1)
        features = features.loc[:, is_strong(strongest, study.min_correlation)]
        if features.empty:
            raise InputError(
                f"No feature reaches min_correlation ({study.min_correlation}) in fold "
                f"{fold.number} of {fold.design}; the best has {strongest.max():.2f}. Lower it."
            )
    scaling = Scaling.fit(features)
    x = scaling.apply(features)
    tuning, stopping = fold.inner_splits(study.rows, 3), fold.inner_splits(study.rows, 5)[0]
    return [
        Task(fold, name, scaling, x, labels[name].to_numpy(), tuning, stopping) for name in CHAMBERS
    ]
