"""The whole real build, against reference figures and SciPy."""

import re

import pytest
from scipy import stats

from helpers import ROOT, query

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
    assert worst.state_mean < worst.svm < worst.ann < worst["mean"]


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
    assert ((ratios.chamber_model < ratios.drift) & (ratios.drift < 1)).all()


@pytest.mark.parametrize(
    ("design", "where"),
    [
        ("rolling", "true"),
        ("rolling_stale", "true"),
        ("rolling_projected", "true"),
        ("vintage", "release = '2023-04'"),
        ("vintage_stale", "true"),
    ],
)
def test_each_kind_of_evidence_lowers_the_error_and_the_ranges_hold(sql, design, where):
    ratios = errors(sql, design, where)
    assert (ratios.nowcast < ratios.without_votes).all()
    # With few scores and no votes, following the members gains nothing for the gap.
    slack = 0.02 * (design == "vintage_stale")
    assert (ratios.without_votes < ratios.chamber_model + slack).all()
    assert (ratios.chamber_model < 1).all()
    held = sql(
        f"from nowcast_coverage where design = '{design}' and grouped_by = 'all' and {where}"
    )
    held = held.set_index("measure")
    assert list(held.coverage_80.between(0.72, 0.88)) == [True] * 2
    assert 0.92 < held.coverage_95.party_gap < 0.98
    # The distance's 95% range is too narrow, and docs/backtest.md must go on saying by how much.
    test = f"{design} {held.release.iloc[0]}" if "vintage" in design else design
    row = rf"\| {test} \| member_distance \| \d+ \| \d+ \| \d+ \| (\d+) \|"
    (stated,) = re.findall(row, (ROOT / "docs/backtest.md").read_text())
    assert held.coverage_95.member_distance == pytest.approx(int(stated) / 100, abs=0.016)


@pytest.mark.parametrize(
    ("design", "where", "most"),
    [
        ("rolling_stale", "true", [0.60, 0.61]),
        ("vintage", "release = '2023-04'", [0.75, 0.70]),
        ("vintage_stale", "true", [0.80, 0.78]),
    ],
)
def test_the_errors_are_no_larger_than_before_the_model_was_cut(sql, design, where, most):
    assert (errors(sql, design, where).nowcast <= most).all()


def test_the_stale_vintage_has_about_as_few_published_scores_as_today(sql):
    (cutoff,) = sql("from intermediate.int_origins where is_vintage and lag > 0").scores_through
    then, now = sql(
        f"""select avg((basis = 'published' and (year = 2026 or first_year <= {cutoff}))::int) as share
        from legislator_scores where year in (2022, 2026) group by year order by year"""
    ).share
    assert then == pytest.approx(now, abs=0.03)


def test_ranges_of_changes_between_estimated_years_hold(sql):
    changes = sql("from range_coverage where graded = 'change'")
    # The vintages have only 99 such cases, and their ranges err on the wide side.
    highest = changes.design.str.startswith("vintage").map({True: 0.94, False: 0.88})
    assert list(changes.coverage_80.between(0.72, highest)) == [True] * 10


def test_today_rests_on_members_and_mostly_on_their_votes(sql):
    evidence = sql("from chamber_polarization where year = 2026 and measure = 'party_gap'").evidence
    assert set(evidence) == {"votes", "roster"}
    assert (evidence == "votes").mean() > 0.5
    voted = sql(
        "select distinct state, chamber from legislator_scores where year = 2026 and basis = 'votes'"
    )
    assert (voted.state.isin(["CA", "NY"])).sum() == 4
    assert (
        sql(
            "select distinct state, chamber from vote_coverage where is_used and year >= 2023"
        ).shape[0]
        >= 95
    )
    scores = sql("from voted_score_errors where group_name like 'scored%'")
    assert list((scores.rmse_ratio < 1) & scores.coverage_80.between(0.72, 0.92)) == [True] * 2


def test_the_members_add_up_to_their_party(sql):
    held = sql(
        """select median(current_score) between lower_80 and upper_80 as is_held
        from legislator_scores join party_positions using (state, year, chamber, party) where year = 2026
        group by state, chamber, party, lower_80, upper_80 having count(current_score) >= 0.9 * count(*)"""
    ).is_held
    assert len(held) > 100
    assert held.mean() > 0.9


def test_filling_beats_its_baselines_on_hidden_values(sql):
    scores = sql("from filling_scores where hole_years <= 2")
    rmse = scores.groupby("model").rmse.mean()
    assert rmse.filled < rmse.straight_line < rmse.last_value
    assert scores.coverage_80.dropna().between(0.76, 0.84).all()
