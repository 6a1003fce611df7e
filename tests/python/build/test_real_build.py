"""The whole real build, against reference figures and SciPy."""

import shutil

import pandas as pd
import pytest
from scipy import stats

from helpers import dbt, query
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


def errors(sql, design, where="true"):
    """Each model's RMSE as a share of last_value's, for the distance and the gap."""
    rmse = sql(
        f"""select measure, model, sqrt(avg((predicted - actual) ** 2)) as rmse from nowcast_backtest
        where design = '{design}' and is_headline and {where} group by all"""
    ).pivot(index="measure", columns="model", values="rmse")
    return rmse.div(rmse.last_value, axis=0)


def test_the_chamber_model_beats_both_baselines(sql):
    last = sql(
        "from nowcast_summary where (design, graded, model) = ('rolling', 'level', 'last_value') order by measure"
    )
    assert list(last.n) == [4118, 4103]
    assert list(last.rmse) == pytest.approx([0.0750, 0.1423], abs=1e-4)
    ratios = errors(sql, "rolling")
    assert (ratios.chamber_model <= [0.74, 0.78]).all()
    assert (ratios.chamber_model < ratios.drift).all()


@pytest.mark.parametrize(
    ("design", "where", "limits"),
    [
        ("rolling", "year <= 2020", [0.60, 0.63]),
        ("rolling_stale", "year <= 2020", [0.67, 0.70]),
        ("vintage", "release = '2023-04'", [0.80, 0.78]),
        ("rolling", "year <= 2020 and evidence = 'votes'", [0.42, 0.44]),
    ],
)
def test_members_beat_the_chamber_model(sql, design, where, limits):
    ratios = errors(sql, design, where)
    assert (ratios.nowcast <= limits).all()
    assert (ratios.nowcast <= ratios.without_votes).all()
    assert (ratios.without_votes < ratios.chamber_model).all()


def test_bounds_and_ranges_hold_in_both_rolling_designs(sql):
    """On the years that the member file covers."""
    held = """select design, measure, avg((actual between lower_80 and upper_80)::integer) as in_80,
        avg((actual between lower_95 and upper_95)::integer) as in_95, avg(upper_80 - predicted) as half_width,
        greatest(avg((actual < lower_80)::integer), avg((actual > upper_80)::integer)) as one_side
        from nowcast_backtest where design != 'vintage' and model = 'nowcast' and is_headline and year <= 2020"""
    every = sql(f"{held} group by all")
    assert list(every.in_80.between(0.76, 0.84) & every.in_95.between(0.92, 0.97)) == [True] * 4
    assert every.one_side[every.measure == "member_distance"].max() <= 0.13
    assert every.half_width.max() <= 0.085
    votes = sql(f"{held} and design = 'rolling' and evidence = 'votes' group by all")
    assert list(votes.in_80.between(0.72, 0.88)) == [True] * 2
    changes = sql("from range_coverage where design != 'vintage' and graded = 'change'")
    assert list(changes.coverage_80.between(0.76, 0.86)) == [True] * 4


def test_today_rests_on_members_and_mostly_on_their_votes(sql):
    evidence = sql("from chamber_polarization where year = 2026 and measure = 'party_gap'").evidence
    assert set(evidence) == {"votes", "roster"}
    assert (evidence == "votes").sum() >= 65
    assert sql("from legislator_scores where year = 2026").score.notna().mean() >= 0.78
    assert sql("from voted_score_errors where group_name = 'all'").rmse_ratio[0] <= 0.60


def test_filling_beats_its_baselines_on_hidden_values(sql):
    scores = sql("from filling_scores where hole_years <= 2")
    rmse = scores.groupby("model").rmse.mean()
    assert rmse.filled < rmse.straight_line < rmse.last_value
    assert scores.coverage_80.dropna().between(0.76, 0.84).all()


def test_with_labels_after_2016_deleted_the_nowcast_is_the_backtest(sql, real, tmp_path):
    """The cut file is the only release. Later members and votes are there, and the ACS is not."""
    shutil.copytree(real / "data", tmp_path / "data")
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
