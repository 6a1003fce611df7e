"""The rule for what a further release does to scores."""

from types import SimpleNamespace

import numpy as np
import pytest

from polarization.common import sizes
from polarization.nowcast.member_draws import MemberDraws
from polarization.nowcast.randomness import Dice
from polarization.nowcast.revision import Party, own_errors, revise

SCORES = np.linspace(0.4, 1.6, 41)
EVERYONE = np.ones(41, bool)


def revised(years, own=0.0, is_gone=~EVERYONE, is_published=EVERYONE):
    """What is added in each draw to 41 Republicans, whose median has a stated error of 0.1."""
    draws = MemberDraws.of(
        np.arange(41), np.tile(SCORES, (4000, 1)), np.zeros(41), np.zeros((0, 41))
    )
    guesses = SimpleNamespace(
        scores=np.where(is_published, SCORES, np.nan),
        dice=Dice(0, 4000, "OH"),
        standardized=lambda scores, side: (scores - 1) / SCORES.std(),
    )
    party = Party(1, 0.1, EVERYONE, ~is_gone, is_gone)
    return revise(draws, guesses, np.full(41, own), [party], years, "next").scores - SCORES


def test_a_members_own_error_grows_with_the_unseen_share_and_falls_with_good_votes():
    found = own_errors(np.array([0, 1, 1, 0.5]), np.array([0, 0, 1, 0]))
    expected = np.hypot([0, sizes.DRIFT, sizes.MISFIT, sizes.DRIFT / 2], sizes.RERUN)
    assert list(found) == pytest.approx(list(expected))


@pytest.mark.parametrize(("years", "sd"), [(2, 0.1), (8, 0.2)])
def test_the_median_and_the_spread_move_by_the_stated_error_for_every_two_years(years, sd):
    added = revised(years)
    assert added[:, 20].std() == pytest.approx(sd, rel=0.02)
    assert (added[:, 40] - added[:, 20]).std() == pytest.approx(sd * 0.6 / SCORES.std(), rel=0.02)
    assert np.abs(added.mean(axis=0)).max() < 1e-9


def test_the_members_own_errors_are_not_counted_twice_in_the_median():
    added = revised(2, own=0.4)
    # A median's error is that of a mean, times the root of pi / 2.
    shared = 0.1**2 - np.pi / 2 * 0.4**2 / 41
    assert added.mean(axis=1).var() == pytest.approx(shared + 0.4**2 / 41, rel=0.1)


def test_those_who_are_gone_move_apart_from_the_rest_and_a_newcomer_has_no_own_error():
    added = revised(2, is_gone=np.arange(41) < 5)
    assert np.array_equal(added[:, 0].round(9), added[:, 4].round(9))
    assert abs(np.corrcoef(added[:, 0], added[:, 20])[0, 1]) < 0.05
    added = revised(0, own=0.3, is_published=np.arange(41) > 0)
    assert (added[:, 0].std(), added[:, 1].std()) == pytest.approx((0, 0.3), abs=0.005)
