"""The joint draws, and what is read off them, against cases worked by other means."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

from helpers import YEAR, query
from polarization.nowcast.correlation import Correlations
from polarization.nowcast.draws import Estimates
from polarization.nowcast.rankings import rank_ranges


@pytest.fixture
def sql(sample):
    return lambda text: query(sample / "sample.duckdb", text)


def test_draws_have_the_correlations_that_were_asked_for_and_a_fit_finds_them_again():
    index = pd.MultiIndex.from_product(
        [range(12), ["house", "senate"], [1, 2, 3], ["party_gap", "member_distance"]],
        names=["state", "chamber", "year", "measure"],
    )
    series = index.to_frame(index=False).assign(
        value=9.0,
        half_width_80=1.28,
        half_width_95=1.96,
        part_way=np.nan,
        elections=lambda rows: 1 + rows.year // 3,
    )
    estimates = Estimates(series)
    # From year 1 to 2 there is no election, and from 2 to 3 there is a second.
    draws = estimates.draw_measures(
        Correlations(0.2, 0.5, 0.6, np.array([0, 0.95, 0, 0, 0.7, 0])), seed=0
    )
    gap = np.corrcoef(draws["party_gap"])
    assert list(gap[0, [1, 2, 3, 6]]) == pytest.approx([0.95, 0.95 * 0.7, 0.5, 0.2], abs=0.1)

    errors = pd.concat(
        estimates.rows.assign(
            measure=measure, origin_year=draw, error=values[:, draw] - 9, half_width_80=1.28
        )
        for measure, values in draws.items()
        for draw in range(200)
    )
    found = Correlations.fit(errors.reset_index(drop=True))
    assert [found.national, found.state, found.measures, *found.years[[1, 4]]] == pytest.approx(
        [0.2, 0.5, 0.6, 0.95, 0.7], abs=0.04
    )


def test_a_well_known_party_keeps_its_narrow_range_beside_a_doubtful_one():
    series = pd.DataFrame(
        {"measure": ["party_gap", "democratic_median", "republican_median"], "value": [2, -1, 1], "half_width_80": [0.1, 0.3, 0.01]}
    ).assign(state="SC", chamber="senate", year=2024, elections=1, part_way=np.nan, half_width_95=lambda rows: 1.5 * rows.half_width_80)  # fmt: skip
    estimates, correlations = Estimates(series), Correlations(0, 0, 0, np.zeros(6))
    gap = estimates.draw_measures(correlations, 0)["party_gap"]
    left, right = estimates.draw_parties(gap, correlations, 0).values()
    assert right - left == pytest.approx(gap)
    assert [np.quantile(left, 0.9), np.quantile(right, 0.9)] == pytest.approx(
        [-0.89, 1.01], abs=0.001
    )


def test_rank_ranges_follow_the_chance_that_one_chamber_passes_another():
    rows = pd.DataFrame({"year": 2026, "chamber": "house", "value": [2.0, 1.9, 1.0, 0.7, np.nan]})
    draws = rows[["value"]].to_numpy() + np.random.default_rng(0).normal(0, 0.1, (5, 2000))
    # The second passes the first in 24% of draws, and the fourth passes the third in 2%.
    assert norm.sf([0.1, 0.3], scale=0.1 * 2**0.5) == pytest.approx([0.24, 0.02], abs=0.005)
    ranks = rank_ranges(rows, draws)[["rank", "rank_lower_80", "rank_upper_80"]]
    assert ranks.to_numpy().tolist() == [[1, 1, 2], [2, 1, 2], [3, 3, 3], [4, 4, 4]]


def test_the_draws_of_every_estimate_agree_with_its_bounds_and_standard_error(sql):
    rows = sql(
        """with drawn as (
            select state, year, chamber, measure, count(*) as n, stddev(value) as spread,
                quantile_cont(value, [0.025, 0.1, 0.9, 0.975]) as quantiles
            from chamber_draws unpivot (value for measure in (party_gap, member_distance, democratic_median, republican_median))
            group by all
        )
        from (
            from chamber_polarization union all by name
            select *, party || '_median' as measure from party_positions where party != 'all'
        ) left join drawn using (state, year, chamber, measure) where status != 'published' and lower_95 != 0"""
    )
    assert set(rows.n) == {500}
    bounds = rows[["lower_95", "lower_80", "upper_80", "upper_95"]].to_numpy()
    misses = np.abs(np.stack(rows.quantiles) - bounds).max(axis=1) / (rows.upper_95 - rows.lower_95)
    is_measure = rows.party.isna()
    assert misses[is_measure].max() < 0.01
    assert list(rows.spread[is_measure]) == pytest.approx(
        list(rows.std_error[is_measure]), rel=0.01
    )
    # A party's median must also differ from the other's by the gap, so it agrees less closely.
    assert misses[~is_measure].median() < 0.08
    ratio = (rows.spread / rows.std_error)[~is_measure]
    assert ratio.median() == pytest.approx(1, abs=0.03)
    assert ratio.between(0.5, 1.5).all()


def test_ten_year_changes_and_ranks_are_those_of_the_series_and_the_draws(sql):
    key = ["state", "chamber"]
    series = sql("from chamber_polarization where measure = 'party_gap'").pivot(
        index=key, columns="year", values="value"
    )
    draws = sql("from chamber_draws").pivot(
        index=["year", *key], columns="draw", values="party_gap"
    )
    found = sql("from chamber_rankings where measure = 'party_gap'").set_index(key).sort_index()
    assert list(found.change_10y) == pytest.approx(list(series[YEAR] - series[YEAR - 10]))

    changes = draws.loc[YEAR].sub(series[YEAR - 10], axis=0)
    # Ten years before, Kentucky's senate was itself an estimate.
    changes.loc["KY", "senate"] = (
        draws.loc[YEAR, "KY", "senate"] - draws.loc[YEAR - 10, "KY", "senate"]
    ).to_numpy()
    ranks = draws.loc[YEAR].groupby("chamber").rank(ascending=False)
    for side, share in (("lower", 0.1), ("upper", 0.9)):
        assert list(found[f"change_10y_{side}_80"]) == pytest.approx(
            list(changes.quantile(share, axis=1))
        )
        assert (found[f"rank_{side}_80"] - ranks.quantile(share, axis=1)).abs().max() <= 1
