"""Permutation importance: how much the held-out error grows when one feature is shuffled."""

from collections import defaultdict

import numpy as np
import pandas as pd

from polarization.common.arrays import Floats
from polarization.common.resampling import rmse_interval
from polarization.study.fitted import Fitted
from polarization.study.tasks import Study, Task

_DESIGNS = ("repeated_split", "unseen_state")
_SHUFFLES = 5


class PermutationErrors:
    """Squared errors of each study row, intact and shuffled, summed over the folds."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._sums: dict[tuple[str, ...], Floats] = defaultdict(
            lambda: np.zeros((len(study.rows), 3))
        )

    def add(self, task: Task, models: list[Fitted]) -> None:
        fold = task.fold
        if fold.design not in _DESIGNS:
            return
        every_row = task.scaling.apply(self._study.features)
        x, actual = every_row[fold.test], self._study.rows[task.chamber].to_numpy()[fold.test]
        # The shuffle runs over all rows: one held-out state's few years are too alike to swap.
        rng = np.random.default_rng(fold.seed)
        donors = np.array([rng.permutation(len(every_row))[fold.test] for _ in range(_SHUFFLES)])
        inputs = x.shape[1]
        shuffled = np.where(np.eye(inputs, dtype=bool)[:, None, None], every_row[donors], x)
        for model in models:
            intact = (model.predict_scaled(x) - actual) ** 2
            predicted = model.predict_scaled(shuffled.reshape(-1, inputs)).reshape(
                shuffled.shape[:3]
            )
            for feature, errors in zip(
                task.scaling.features, (predicted - actual) ** 2, strict=True
            ):
                sums = self._sums[fold.design, task.chamber, model.model, feature]
                sums[fold.test] += np.column_stack([errors.mean(axis=0), intact, np.ones(len(x))])

    def summary(self, seed: int) -> pd.DataFrame:
        rows = [
            (*key, *rmse_interval(self._study.rows.state, sums, np.subtract, seed))
            for key, sums in self._sums.items()
        ]
        columns = ["design", "chamber", "model", "feature", "rmse_increase", "lower_95", "upper_95"]
        return pd.DataFrame(rows, columns=columns)
