"""The guess at a newcomer, on invented entrants whose rule is known."""

import numpy as np
import pandas as pd
import pytest

from polarization.nowcast.newcomers import fit_guesses, guess_newcomers


@pytest.fixture(scope="module")
def cases():
    """Each stands 0.1 further out than their party, and half as far again as their predecessor."""
    rng, count = np.random.default_rng(0), 30_000
    side, cutoff = rng.choice([-1, 1], count), rng.choice([2000, 2002, 2004], count)
    rows = pd.DataFrame(
        {
            "member_release": "2023-04",
            "scores_through": cutoff,
            "state": rng.integers(20, size=count).astype(str),
            "chamber": "house",
            "member_id": np.arange(count).astype(str),
            "side": side,
            "is_party_unknown": False,
            "entry_year": cutoff + 2,
            "party_mean": 0.8 * side,
            "party_sd": rng.uniform(0.2, 0.6, count),
            "party_share": 0.5,
            "seat_held": rng.choice([1.0, -1.0], count, p=[0.9, 0.1]),
            "x_years": 2,
            "x_predecessor": rng.normal(0, 0.3, count),
        }
    )
    extremity = 0.1 + 0.5 * rows.x_predecessor + rng.normal(0, rows.party_sd / 2)
    return rows.assign(actual=rows.party_mean + side * extremity)


def guessed(cases, due=None):
    fits = fit_guesses(cases, cases[["member_release", "scores_through"]].drop_duplicates())
    due = cases if due is None else due
    return due.join(guess_newcomers(due, fits)[["mean", "sd", "chance"]], how="inner")


def test_the_rule_and_the_size_of_its_errors_are_found_again(cases):
    found = guessed(cases).query("scores_through == 2004")
    extremity = found.side * (found["mean"] - found.party_mean)
    slope, intercept = np.polyfit(found.x_predecessor, extremity, 1)
    assert 0.42 < slope < 0.5
    assert intercept == pytest.approx(0.1, abs=0.01)
    misses = (found.actual - found["mean"]) / found.sd
    assert list(misses.groupby(found.party_sd > 0.4).std()) == pytest.approx([1, 1], abs=0.06)


def test_no_guess_learns_from_a_later_entrant_and_the_first_cutoff_has_none(cases):
    before = guessed(cases)
    after = guessed(cases.assign(actual=cases.actual.mask(cases.entry_year > 2002, 9)))
    assert set(before.scores_through) == {2002, 2004}
    is_same = (before["mean"] == after["mean"]).groupby(before.scores_through)
    assert (is_same.all()[2002], is_same.any()[2004]) == (True, False)


def test_someone_of_unknown_party_is_likely_to_be_of_the_one_that_held_the_seat(cases):
    found = guessed(cases, cases.assign(is_party_unknown=True))
    assert list(found.groupby("seat_held").chance.mean()) == pytest.approx([0.1, 0.9], abs=0.02)
