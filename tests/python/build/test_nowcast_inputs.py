"""The nowcast's SQL, worked again by other means on the sample."""

import numpy as np
import pytest

from helpers import query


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


def test_the_chamber_models_bounds_are_quantiles_of_the_errors_known_then(sample):
    where = "(release, measure, chamber) = ('2025-01', 'party_gap', 'house')"
    known = query(
        sample / "sample.duckdb",
        f"""select abs(actual - predicted) / sqrt(elections + 0.1 * horizon) as miss
        from intermediate.int_nowcast_cases join learning.learn_chamber_model using (release, measure, state, chamber, origin_year, year)
        where {where} and known_in between 2005 and 2012 and predicted is not null""",
    )
    found = query(
        sample / "sample.duckdb",
        f"from intermediate.int_chamber_model_estimates where {where} and (state, origin_year, year) = ('OH', 2012, 2015) order by hides_seats",
    ).half_width_80
    assert found[0] == pytest.approx(known.miss.quantile(0.8) * np.sqrt(2.3))
    assert found[1] >= found[0]
