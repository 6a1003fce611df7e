"""The chamber model, on invented chambers that follow their own trends."""

import numpy as np
import pandas as pd
import pytest

from polarization.nowcast.chamber_model import estimate_past, estimate_present

NO_FEATURES = pd.DataFrame()


@pytest.fixture(scope="module")
def cases():
    rng = np.random.default_rng(0)
    rows = pd.MultiIndex.from_product(
        [map(str, range(400)), range(1996, 2010)], names=["state", "origin_year"]
    ).to_frame(index=False)
    trend, seats, implied = rng.normal(0, 0.05, (3, len(rows)))
    return rows.assign(
        release="2025-01", measure="member_distance", chamber="house", elections=1,
        year=rows.origin_year + 1, made_in=rows.origin_year, known_in=rows.origin_year + 1,
        origin_value=1.0, x_trend__4_years=trend, x_seats__change=seats,
        x_seats__implied_distance=implied, actual=1.02 + trend + seats + implied,
    )  # fmt: skip


def estimated(cases):
    return cases.merge(estimate_past(cases, NO_FEATURES))


def test_it_learns_the_trend_and_the_seats_and_can_do_without_the_seats(cases):
    late = estimated(cases).query("origin_year == 2009")
    assert np.std(late.predicted - late.actual) < 0.15 * late.actual.std()
    assert np.std(late.predicted_without_seats - 1.02 - late.x_trend__4_years) < 0.01


def test_no_estimate_learns_from_an_outcome_after_its_origin(cases):
    before = estimated(cases)
    after = estimated(cases.assign(actual=cases.actual.mask(cases.year > 2005, 9)))
    assert before.predicted.isna().equals(before.origin_year == 1996)
    assert (before.predicted == after.predicted).equals(before.origin_year.between(1997, 2005))


def test_no_measure_falls_below_zero(cases):
    sinking = cases.assign(x_trend__4_years=cases.x_trend__4_years - 9 * (cases.year == 2010))
    assert set(estimated(sinking).query("year == 2010").predicted) == {0}


def test_the_present_is_estimated_as_the_backtest_would_have(cases):
    walked = estimated(cases)
    last = cases.query("origin_year == 2009").assign(actual=np.nan, known_in=np.nan)
    present = estimate_present(last, walked.query("origin_year < 2009"), NO_FEATURES)
    both = present.merge(walked, on=["state", "year"])
    assert len(both) == 400
    assert both.predicted_x.equals(both.predicted_y)
