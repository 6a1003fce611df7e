"""The backtest's figures, worked again by other means."""

import duckdb
import numpy as np
import pytest

from helpers import copy_of, dbt, query

KEY = ["state", "chamber", "measure", "year"]


@pytest.fixture(scope="module")
def releases(sample):
    scores = query(sample / "sample.duckdb", "from staging.stg_shor_mccarty")
    long = scores.melt(
        ["release", "state", "chamber", "year"], ["party_gap", "member_distance"], "measure"
    )
    return long.pivot(index=KEY, columns="release", values="value")


@pytest.mark.parametrize(("year", "old_year"), [(2022, 2016), (2019, 2013)])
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


def test_a_named_feature_moves_the_estimates_and_is_graded_against_their_lack(sample, tmp_path):
    """The feature is made to foretell the next four years' change."""
    home = copy_of(sample, tmp_path)
    with duckdb.connect(home / "sample.duckdb") as warehouse:
        warehouse.execute(
            """insert into intermediate.int_observed_features by name
            select state, origin_year as year, 'oracle' as feature, avg(actual - predicted) as value from nowcast_backtest
            where (design, model, measure) = ('rolling_stale', 'nowcast', 'party_gap') and horizon <= 4 group by all"""
        )
    lasts = "nowcast_feature_effect", "int_series"
    models = ["int_settings", *(f"int_nowcast_settings+,+{name}" for name in lasts)]
    dbt(home, "run", "--select", *models, nowcast_features=["oracle"])
    errors = query(
        home / "sample.duckdb",
        """select model, evidence, avg(level_error ** 2) as mse from intermediate.int_nowcast_errors
        where design = 'rolling_stale' and measure = 'party_gap' and is_headline group by all""",
    ).pivot(index="evidence", columns="model", values="mse")
    assert (errors.nowcast < 0.9 * errors.without_features)[["roster", "seats"]].all()
    assert (
        query(
            home / "sample.duckdb",
            "from nowcast_feature_effect where design = 'rolling_stale' and measure = 'party_gap'",
        ).upper_95
        < 0
    ).all()
    today = "select value from intermediate.int_series where year = 2026 and measure = 'party_gap' order by state, chamber"
    assert (
        (query(home / "sample.duckdb", today) != query(sample / "sample.duckdb", today)).all().value
    )


def test_a_figure_that_lies_on_a_bound_is_inside_it(real):
    on_a_bound = query(
        real / "real.duckdb",
        """select is_in_80, is_below_80 or is_above_80 as is_outside from intermediate.int_backtest
        join intermediate.int_nowcast_errors using (design, release, model, measure, chamber, state, origin_year, year)
        where least(abs(actual - lower_80), abs(actual - upper_80)) < 1e-12""",
    )
    assert set(zip(on_a_bound.is_in_80, on_a_bound.is_outside, strict=True)) == {(True, False)}
