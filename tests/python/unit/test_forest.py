import warnings

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesRegressor

from polarization.nowcast.forest import Forest

X = np.random.default_rng(0).normal(size=(203, 6))
Y = X[:, 0] * X[:, 1] + X[:, 2]


def test_it_predicts_as_scikit_learns_forest_does():
    theirs = ExtraTreesRegressor(
        30, min_samples_leaf=5, max_features=0.4, bootstrap=True, max_samples=0.4, random_state=7
    )
    expected = theirs.fit(X, Y).predict(X + 0.1)
    assert Forest.fit(X, Y, 7).predict(X + 0.1) == pytest.approx(expected, abs=1e-12)


def test_it_never_empties_the_warning_filters_that_other_threads_share(monkeypatch):
    resets = []
    monkeypatch.setattr(warnings, "resetwarnings", lambda: resets.append(1))
    Forest.fit(X, Y, 0).predict(X)
    assert not resets
