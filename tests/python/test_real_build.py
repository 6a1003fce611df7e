"""The whole real build, against reference figures and SciPy."""

import pandas as pd
import pytest
from scipy import stats

from helpers import cli, dbt, query
from polarization.nowcast.bounds import BOUNDS

# Measured with plain pandas on the pinned files: house, senate.
PEARSON = {
    "moved_from_abroad": (0.384, 0.465),
    "pct_climate_belief": (0.280, 0.337),
    "mass_shootings": (0.220, 0.240),
    "pct_disability": (-0.206, -0.249),
    "pct_very_religious": (-0.229, -0.221),
    "pct_bachelors": (0.289, 0.324),
    "pct_nonreligious": (0.228, 0.227),
    "median_household_income": (0.080, 0.156),
    "pct_internet": (0.249, 0.286),
}


@pytest.fixture
def sql(real):
    return lambda text: query(real / "real.duckdb", text)


def test_the_papers_rows(sql):
    rows = sql("from state_year_panel where is_study_row order by year, state != 'AL'")
    assert len(rows) == 180
    alabama = rows.iloc[0][
        ["year", "house_polarization", "senate_polarization", "pct_internet", "median_age"]
    ]
    assert list(alabama) == pytest.approx([2013, 0.727, 0.929, 64.7, 38.3], abs=5e-4)
    assert len(sql("from survey_predictions where year = 2017")) == 99 * 3
    assert sql("from paper_comparison").our_value.notna().all()


def test_correlations_equal_scipys_and_the_reference(sql):
    rows, correlations = (
        sql("from state_year_panel where is_study_row"),
        sql("from feature_correlations"),
    )
    assert len(correlations) == 30
    for found in correlations.itertuples():
        pair = rows[found.feature], rows[f"{found.chamber}_polarization"]
        assert (found.pearson, found.spearman) == pytest.approx(
            (stats.pearsonr(*pair)[0], stats.spearmanr(*pair)[0])
        )
        if found.feature in PEARSON:
            assert found.pearson == pytest.approx(
                PEARSON[found.feature][found.chamber == "senate"], abs=0.01
            )


def test_wilcoxon_tests_equal_scipys(sql):
    wide = sql(
        "pivot (from validation_predictions where design = 'paper_split') on model using max(predicted)"
    )
    for found in sql("from wilcoxon_tests").itertuples():
        own = wide[wide.chamber == found.chamber]
        assert len(own) == 36
        assert (found.statistic, found.p_value) == pytest.approx(
            tuple(stats.wilcoxon(own[found.model_a], own[found.model_b]))
        )


def test_the_audits_errors(sql):
    worst = (
        sql("from model_summary where design = 'repeated_split'").groupby("model").median_rmse.max()
    )
    assert worst.state_mean < worst.svm <= 0.21
    assert worst.ann <= 0.30


def test_the_nowcast_beats_both_baselines_and_its_bounds_hold(sql):
    scores = sql(
        "from nowcast_summary where design = 'rolling' and graded = 'level' order by measure"
    )
    last, drift, ours = (
        scores[scores.model == model] for model in ("last_value", "drift", "nowcast")
    )
    assert list(last.n) == [4118, 4103]
    assert list(last.rmse) == pytest.approx([0.0750, 0.1423], abs=1e-4)
    assert (ours.ratio_upper_95.to_numpy() < drift.rmse_ratio.to_numpy()).all()
    assert ours.rmse_ratio.max() <= 0.78
    assert ours.set_index("measure").rmse_ratio.member_distance <= 0.74
    coverage = sql("from nowcast_coverage where design = 'rolling' and grouped_by = 'all'")
    assert (
        list(coverage.coverage_80.between(0.76, 0.84) & coverage.coverage_95.between(0.92, 0.97))
        == [True] * 2
    )


def test_filling_beats_its_baselines_on_hidden_values(sql):
    scores = sql("from filling_scores where hole_years <= 2")
    rmse = scores.groupby("model").rmse.mean()
    assert rmse.filled < rmse.straight_line < rmse.last_value
    assert scores.coverage_80.dropna().between(0.76, 0.84).all()


def test_with_labels_after_2016_deleted_the_nowcast_is_the_backtest(sql, data, tmp_path):
    """The cut file is the only release on disk, and the study's files are absent."""
    cli(tmp_path, "fetch", "--mirror", data / "mirror")
    raw = tmp_path / "data/raw"
    release = pd.read_stata(raw / "shor_mccarty/2025-01.dta")
    for path in [*raw.glob("shor_mccarty/*"), *raw.glob("acs/*")]:
        path.unlink()
    release[release.year <= 2016].to_csv(raw / "shor_mccarty/2025-01.csv", index=False)
    dbt(tmp_path, "build", "--target", "real", "--select", "+chamber_polarization")

    nowcast = query(
        tmp_path / "real.duckdb", "select *, value as predicted from chamber_polarization"
    )
    backtest = sql(
        "from nowcast_backtest where design = 'rolling' and model = 'nowcast' and origin_year = 2016"
    )
    both = backtest.merge(nowcast, on=["state", "chamber", "measure", "year"])
    assert len(both) == len(backtest) > 1100
    for column in ("predicted", *BOUNDS):
        assert list(both[f"{column}_x"]) == pytest.approx(list(both[f"{column}_y"]), abs=1e-9)
    assert nowcast.revision_sd.isna().all()
