"""The nowcast's SQL, worked again by other means on the sample."""

import numpy as np
import pytest

from helpers import query
from polarization.nowcast.bounds import seats_cases, walk_half_widths


@pytest.fixture(scope="module")
def cases(sample):
    return query(
        sample / "sample.duckdb",
        "from intermediate.int_nowcast_cases where release = '2025-01' and measure = 'member_distance'",
    )


@pytest.mark.parametrize(
    ("state", "chamber", "expected"),
    [
        ("OH", "house", [1, 1, 2, 2, 3, 3]),
        ("NJ", "senate", [0, 1, 1, 2, 2, 2]),
        ("LA", "house", [0, 1, 1, 1, 1, 2]),
        ("MN", "senate", [1, 1, 2, 2, 2, 2]),
    ],
)
def test_winners_count_from_the_year_after_their_election(cases, state, chamber, expected):
    own = cases[(cases.state == state) & (cases.chamber == chamber) & (cases.origin_year == 2010)]
    assert list(own.sort_values("year").elections) == expected


def test_the_implied_distance_is_that_of_simulated_members(sample, cases):
    case = cases.loc[cases.x_seats__implied_distance.abs().idxmax()]
    where = f"where state = '{case.state}' and chamber = '{case.chamber}'"
    shares = (
        query(sample / "sample.duckdb", f"from intermediate.int_seats {where}")
        .set_index("year")
        .democratic_share
    )
    parties = query(
        sample / "sample.duckdb",
        f"from staging.stg_shor_mccarty {where} and release = '2025-01' and year = {case.origin_year}",
    ).iloc[0]
    rng = np.random.default_rng(0)
    sides, normal = rng.random((2, 10**6)), rng.normal(size=(2, 10**6))

    def distance(year):
        democrats = parties.democratic_mean + parties.democratic_sd * normal
        republicans = parties.republican_mean + parties.republican_sd * normal
        first, second = np.where(sides < shares.sort_index().asof(year), democrats, republicans)
        return np.abs(first - second).mean()

    assert case.x_seats__implied_distance == pytest.approx(
        distance(case.year) - distance(case.origin_year), abs=0.003
    )


def test_drift_adds_the_mean_change_of_the_four_years_before(sample):
    published = query(
        sample / "sample.duckdb",
        "from chamber_polarization where status = 'published' and measure = 'party_gap'",
    )
    changes = published.pivot(index="year", columns=["state", "chamber"], values="value").diff()
    drift = query(
        sample / "sample.duckdb",
        "from nowcast_backtest where (design, model, measure, origin_year, horizon) = ('rolling', 'drift', 'party_gap', 2012, 3)",
    )
    assert list(drift.predicted_change) == pytest.approx(
        [3 * np.nanmean(changes.loc[2009:2012])] * 98
    )


def test_bounds_widen_without_seats_for_a_small_chamber_and_after_a_bad_record(sample):
    rows = query(
        sample / "sample.duckdb",
        """select *, (dense_rank() over (order by state, chamber) - 1)::integer as chamber_number
        from intermediate.int_estimate_cases
        where (release, lag, measure) = ('2025-01', 0, 'member_distance') and origin_year <= 2006""",
    )
    is_due = (rows.state == "OH") & (rows.origin_year == 2006) & (rows.elections == 1)

    def widths(rows):
        cases = seats_cases(rows, (rows.origin_value + rows.chamber_change).to_numpy())
        return walk_half_widths(cases, is_due.to_numpy(), longest_horizon=6)[is_due]

    usual = widths(rows)
    assert usual.shape == (4, 2)
    assert (widths(rows.assign(unseen_years=1 * is_due, unseen_elections=1 * is_due)) > usual).all()
    assert (widths(rows.assign(chamber_size=rows.chamber_size.mask(is_due, 10))) > usual).all()
    assert (
        widths(rows.assign(actual=rows.actual + 0.2 * (rows.state == "OH"))) > 1.5 * usual
    ).all()
