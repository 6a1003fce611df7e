"""The corrections to an estimate, and the backtest's figures, worked again by other means."""

import duckdb
import numpy as np
import pandas as pd
import pytest

from helpers import copy_of, dbt, query
from polarization.nowcast import blend
from polarization.nowcast.chamber_model import ChangeModel

KEY = ["state", "chamber", "measure", "year"]


@pytest.fixture
def rows():
    """Thirty origins of 50 states, each graded a year on."""
    rng = np.random.default_rng(0)
    rows = pd.MultiIndex.from_product(
        [range(50), range(30)], names=["state", "origin_year"]
    ).to_frame(index=False)
    rows[["guessed_change", "chamber_change", "noise", "signal"]] = rng.normal(
        0, 0.1, (len(rows), 4)
    )
    return rows.assign(
        year=rows.origin_year + 1, known_in=rows.origin_year + 1, made_in=rows.origin_year,
        origin_value=1.0, guessed_sd=0.1, elections=1, measure="party_gap",
    )  # fmt: skip


def test_an_input_that_three_training_rows_have_does_not_swamp_later_estimates(rows):
    rows = rows.assign(
        actual=1 + rows.guessed_change + rows.noise, x_old=rows.guessed_change, x_late=np.nan
    )
    # The last year has the input, but most of its rows have no election for it to act through.
    rows.loc[rows.year == 30, "x_late"] = 0.0
    rows.loc[rows.noise[rows.year == 30].nlargest(3).index, "x_late"] = 1.0
    model, due = ChangeModel.fit(rows, seed=0), rows[:50]
    pushed = model.predict(due.assign(x_late=1.0)) - model.predict(due)
    # Those three erred by 0.2. Scaled to unit variance, the input would carry most of that over.
    assert np.abs(pushed).mean() < 0.04


def test_the_blend_learns_its_weight_and_shift_from_earlier_outcomes_only(rows):
    expected = 0.3 * (rows.chamber_change - rows.guessed_change) + 0.02
    rows["actual"] = (1 + rows.guessed_change + expected).where(rows.year <= 20, 5)
    found = blend.guess_correction(rows)
    is_learnt = rows.made_in.between(1, 20)
    assert list(found[is_learnt]) == pytest.approx(list(expected[is_learnt]))
    assert not found[rows.made_in == 0].any()


def test_a_feature_helps_once_its_outcomes_are_known_and_not_before(rows):
    rows["actual"] = 1 + rows.signal + rows.noise / 10
    features = rows[rows.origin_year >= 10].set_index(["state", "origin_year"])[["signal"]]
    push = blend.feature_push(rows, np.ones(len(rows)), features, guessed=np.ones(len(rows)))
    assert not push[rows.made_in <= 10].any()
    assert np.std((rows.signal - push)[rows.made_in > 20]) < 0.3 * rows.signal.std()


def test_a_feature_that_is_the_same_in_every_state_is_refused(sample, tmp_path):
    home = copy_of(sample, tmp_path)
    with duckdb.connect(home / "sample.duckdb") as warehouse:
        warehouse.execute("update intermediate.int_observed_features set value = year / 7")
    models = ["int_nowcast_settings", "int_nowcast_features"]
    output = dbt(home, "run", "-s", *models, passes=False, nowcast_features=["PCT_invented"])
    assert 'names "pct_invented", but nothing can be learnt from it' in output


@pytest.fixture(scope="module")
def releases(sample):
    scores = query(sample / "sample.duckdb", "from staging.stg_shor_mccarty")
    long = scores.melt(
        ["release", "state", "chamber", "year"], ["party_gap", "member_distance"], "measure"
    )
    return long.pivot(index=KEY, columns="release", values="value")


@pytest.mark.parametrize(("year", "old_year"), [(2026, 2016), (2022, 2016), (2019, 2013)])
def test_revision_sd_is_what_the_later_release_did_to_values_of_that_age(
    sample, releases, year, old_year
):
    revised = (releases["2025-01"] - releases["2018-07"]).xs(
        ("party_gap", old_year), level=["measure", "year"]
    )
    found = query(
        sample / "sample.duckdb",
        f"from chamber_polarization where measure = 'party_gap' and year = {year}",
    )
    assert list(found.revision_sd) == pytest.approx([np.sqrt((revised**2).mean())] * 99)


def test_vintage_errors_grade_the_old_releases_last_value_on_the_new_release(sample, releases):
    old, new = (
        releases[name].xs("party_gap", level="measure").unstack() for name in ("2018-07", "2025-01")
    )
    level, change = [], []
    for chamber, values in old.iterrows():
        origin = values.last_valid_index()
        later = new.loc[chamber].loc[origin + 1 :].dropna()
        level += list(later - values[origin])
        change += list((later - new.loc[chamber, origin]).dropna())
    found = query(
        sample / "sample.duckdb",
        "from nowcast_summary where (design, model, measure) = ('vintage', 'last_value', 'party_gap') order by graded",
    )
    assert list(found.rmse) == pytest.approx(
        [np.sqrt(np.mean(np.square(misses))) for misses in (change, level)]
    )
    assert list(found.n) == [len(change), len(level)]
