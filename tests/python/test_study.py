"""The study's parts, on the sample's rows."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.svm import SVR

from helpers import query
from polarization.errors import InputError
from polarization.resampling import rmse_interval
from polarization.study.designs import all_folds, paper_split
from polarization.study.estimators import tune_svm
from polarization.study.flagging import flag_and_select
from polarization.study.network import Weights, keras_model
from polarization.study.scoring import load_models
from polarization.study.tasks import Study, tasks_for
from polarization.study.validation import baselines


@pytest.fixture(scope="module")
def study(sample):
    names = ["int_study_rows", "int_model_features", "int_settings"]
    return Study.of(
        *(query(sample / "sample.duckdb", f"from intermediate.{name}") for name in names)
    )


def test_stored_numbers_predict_as_the_fitted_estimators_do(sample, study):
    stored = load_models(query(sample / "sample.duckdb", "from fitted_models order by value"))
    for task in tasks_for(study, paper_split(study.rows, 0)):
        x, (cost, gamma) = task.scaling.apply(study.features), tune_svm(task)
        expected = {
            "ols": LinearRegression().fit(task.x, task.y).predict(x),
            "svm": SVR(C=cost, gamma=gamma).fit(task.x, task.y).predict(x),
            "ann": np.asarray(keras_model(Weights(**stored[task.chamber, "ann"].parameters))(x))[
                :, 0
            ],
        }
        for model, predicted in expected.items():
            assert stored[task.chamber, model].predict(study.features) == pytest.approx(
                predicted, abs=1e-6
            )


def test_nothing_that_a_model_learns_from_depends_on_the_held_out_rows(study):
    study = replace(study, min_correlation=0.1)
    for fold in {fold.design: fold for fold in all_folds(study.rows, 1, 0)}.values():
        features, rows = study.features.copy(), study.rows.copy()
        features.iloc[fold.test] = 1e9
        rows.loc[fold.test, ["house", "senate"]] = 99.0
        honest, spoilt = (
            tasks_for(s, fold)[0] for s in (study, replace(study, rows=rows, features=features))
        )
        assert np.array_equal(honest.x, spoilt.x)
        assert np.array_equal(honest.y, spoilt.y)
        training = study.rows.iloc[fold.train]
        for fit, held in [*honest.tuning_splits, honest.stopping_split]:
            if fold.design == "unseen_state":
                assert set(training.state.iloc[fit]).isdisjoint(training.state.iloc[held])
            if fold.design == "next_year":
                assert training.year.iloc[fit].max() < training.year.iloc[held].min()


def test_selecting_nothing_is_an_error(study):
    with pytest.raises(InputError, match="min_correlation"):
        tasks_for(replace(study, min_correlation=1), paper_split(study.rows, 0))


def test_only_the_absolute_rule_flags_a_decreasing_curve():
    correlations = pd.DataFrame(
        {"feature": list("aab"), "pearson": [0.2, -0.05, 0.0], "spearman": [0.3, -0.2, 0.0]}
    )
    flags = flag_and_select(correlations, 0.05, 0.1)
    assert list(flags.is_flagged) == [True, False, False]
    assert list(flags.is_flagged_absolute) == [True, True, False]
    assert list(flags.is_selected) == [True, True, False]


def test_last_value_never_comes_from_a_later_year():
    training = pd.DataFrame({"state": "OH", "year": [2013, 2014, 2016], "house": [1.0, 2.0, 6.0]})
    found = baselines(training, pd.DataFrame({"state": ["OH", "UT"], "year": 2015}), "house")
    np.testing.assert_equal(
        found, {"mean": [3, 3], "state_mean": [3, np.nan], "last_value": [2, np.nan]}
    )


def test_repeating_a_states_rows_does_not_narrow_an_interval():
    sums = np.column_stack([np.random.default_rng(0).random((20, 2)), np.ones(20)])
    once = rmse_interval(pd.Series(range(20)), sums, np.subtract, 0)
    assert once[1] < once[0] < once[2]
    assert rmse_interval(
        pd.Series(list(range(20)) * 9), np.tile(sums, (9, 1)), np.subtract, 0
    ) == pytest.approx(once)
