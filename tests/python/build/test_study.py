"""The study's parts, on the sample's rows."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVR

from helpers import query
from polarization.common.errors import InputError
from polarization.common.resampling import rmse_interval
from polarization.study.designs import all_folds, paper_split
from polarization.study.estimators import SVM_COSTS, SVM_GAMMAS, tune_svm
from polarization.study.flagging import flag_and_select
from polarization.study.inference import ols_coefficients
from polarization.study.network import Weights, keras_model
from polarization.study.scoring import load_models
from polarization.study.tasks import Study, tasks_for
from polarization.study.validation import baselines, network_job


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


def test_the_svm_is_tuned_as_scikit_learns_own_search_would_tune_it(study):
    grid = {"C": SVM_COSTS, "gamma": SVM_GAMMAS}
    for task in tasks_for(study, paper_split(study.rows, 0)):
        error = make_scorer(lambda y, predicted: -np.sum((y - predicted) ** 2))
        search = GridSearchCV(SVR(tol=0.03), grid, scoring=error, cv=task.tuning_splits)
        assert tune_svm(task) == tuple(search.fit(task.x, task.y).best_params_.values())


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


def test_clustered_p_values_match_the_sandwich_worked_by_hand():
    # Twelve states whose five years share an error, as real states' do.
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(
        [(s, y) for y in range(5) for s in "ABCDEFGHIJKL"], columns=["state", "year"]
    )
    feature = np.tile(rng.random(12), 5) + rng.normal(0, 0.02, 60)
    label = 0.3 * feature + np.tile(rng.normal(0, 0.2, 12), 5) + rng.normal(0, 0.02, 60)
    found = (
        ols_coefficients(
            rows.assign(house=label, senate=label, is_study_row=True),
            rows.assign(feature="x", value=feature),
            pd.DataFrame({"feature_set": ["list"], "random_seed": [0]}),
        )
        .query("chamber == 'house' and term == 'x'")
        .iloc[0]
    )

    # With one input, the slope's variance is a ratio of sums, and no scaling changes its t.
    train = paper_split(rows, 0).train
    x, y = (column[train] - column[train].mean() for column in (feature, label))
    slope = x @ y / (x @ x)
    by_state = pd.Series(x * (y - slope * x)).groupby(rows.state.to_numpy()[train]).sum()
    n, states = len(train), len(by_state)
    variance = (by_state**2).sum() / (x @ x) ** 2 * states / (states - 1) * (n - 1) / (n - 2)
    assert found.clustered_p_value == pytest.approx(
        2 * stats.t.sf(abs(slope) / variance**0.5, states - 1)
    )
    assert found.p_value == pytest.approx(stats.linregress(x, y).pvalue)
    assert found.clustered_std_error > 1.5 * found.std_error


def test_on_equal_rows_ols_and_the_svm_fit_just_what_the_network_fits(sample, study):
    def paper_house(table):
        return query(
            sample / "sample.duckdb",
            f"from {table} where design = 'paper_split' and chamber = 'house'",
        )

    fold = paper_split(study.rows, 0)
    task = tasks_for(study, fold)[0]
    job, settings = network_job(task), paper_house("model_settings").iloc[0]
    assert settings.network_fit_rows == len(job.y) == int(0.8 * settings.training_rows)
    x, actual = task.scaling.apply(study.features.iloc[fold.test]), study.rows.house.iloc[fold.test]
    scores = paper_house("model_scores").set_index("model")
    for name, model in {
        "ols": LinearRegression(),
        "svm": SVR(C=settings.svm_c, gamma=settings.svm_gamma),
    }.items():
        errors = model.fit(job.x, job.y).predict(x) - actual
        assert scores.rmse_equal_rows[name] == pytest.approx(np.sqrt(np.mean(errors**2)))
    assert scores.rmse_equal_rows["ann"] == scores.rmse["ann"]


def test_features_lists_the_users_own_and_marks_the_models_inputs(sample):
    features = query(sample / "sample.duckdb", "from features")
    assert set(features.feature) == set(
        query(sample / "sample.duckdb", "from feature_values").feature
    )
    assert (features.is_built_in.sum(), features.is_paper_feature.sum()) == (15, 9)
    assert features.is_model_input.equals(features.is_paper_feature)
    own = features[~features.is_built_in]
    assert list(own.label) == list(own.feature) != []


def test_a_feature_called_intercept_is_not_taken_for_the_constant():
    rows = pd.DataFrame({"state": list("ABCDEFGHIJKLMNOPQRST"), "year": 2013, "is_study_row": True})
    x = np.linspace(0, 1, 20)
    found = ols_coefficients(
        rows.assign(house=5 + np.sin(x), senate=x**2),
        rows.assign(feature="intercept", value=x),
        pd.DataFrame({"feature_set": ["list"], "random_seed": [0]}),
    ).query("chamber == 'house'")
    assert list(found.term) == ["intercept", "intercept (feature)"]
    assert list(found.feature.fillna("")) == ["", "intercept"]
    assert list(found.coefficient) == pytest.approx([5, 0.85], abs=0.1)
