"""The solver and the search for ends-against-the-middle votes, on chambers whose truth is known."""

import numpy as np
import pytest
from scipy.special import expit

from polarization.votes.flanks import ends_against_middle
from polarization.votes.ideal_points import Ballots, fit

SIDES = np.repeat([-1, 1], [40, 60])


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def standard(x):
    return (x - x.mean()) / x.std()


def chamber(rng, roll_calls=300, truth=None):
    truth = standard(SIDES + rng.normal(0, 0.4, len(SIDES))) if truth is None else truth
    slopes, divides = rng.normal(0, 4, roll_calls), rng.uniform(-1.5, 1.5, roll_calls)
    chance = expit(slopes * (truth[:, None] - divides))
    return truth, np.where(rng.random(chance.shape) < chance, 1, -1)


def placed(votes, sides=SIDES):
    return fit([Ballots(np.arange(len(votes)), votes)], sides)


def test_points_find_the_truth_and_miss_it_by_about_their_standard_errors(rng):
    truth, votes = chamber(rng)
    points = placed(votes)
    for side in (-1, 1):
        assert np.corrcoef(points.point[side == SIDES], truth[side == SIDES])[0, 1] > 0.95
    assert 0.8 < ((points.point - truth) / points.std_error).std() < 1.3


def test_a_fit_repeats_exactly_and_ignores_order_and_which_side_is_yea(rng):
    _, votes = chamber(rng)
    first = placed(votes).point
    assert np.array_equal(first, placed(votes).point)
    order = rng.permutation(len(votes))
    shuffled = rng.permuted(np.arange(votes.shape[1]))
    again = placed((votes * rng.choice([-1, 1], votes.shape[1]))[order][:, shuffled], SIDES[order])
    assert again.point == pytest.approx(first[order], abs=0.01)


def test_perfect_separation_gives_finite_points_in_the_right_order():
    rank = np.arange(len(SIDES))
    points = placed(np.where(rank[:, None] > rank[2:-2], 1, -1))
    assert np.all(np.diff(points.point[2:-2]) > 0)
    assert np.abs(points.point).max() < 3
    assert np.isfinite(points.std_error).all()


def test_party_line_votes_alone_tell_no_two_partisans_apart(rng):
    points = placed(np.tile(SIDES[:, None], 50))
    assert points.point == pytest.approx(standard(SIDES), abs=1e-3)
    assert points.std_error.min() > 3 * np.median(placed(chamber(rng, 300)[1]).std_error)


def test_absence_widens_a_members_error_and_does_not_make_them_a_moderate(rng):
    truth, votes = chamber(rng)
    absent = np.arange(0, 100, 4)
    votes[absent, 10:] = 0
    votes[1] = 0
    points = placed(votes)
    assert abs(np.mean((points.point - truth)[absent] * SIDES[absent])) < 0.1
    assert points.std_error[absent].min() > 2 * np.nanmedian(points.std_error)
    assert np.isnan(points.point[1])


def test_replacements_who_never_met_their_predecessors_share_one_scale(rng):
    truth, votes = chamber(rng, 600)
    # The moderates leave, and members further out take their seats.
    by_extremity = np.argsort(np.abs(truth))
    early, late = np.sort(by_extremity[:80]), np.sort(by_extremity[20:])
    points = fit([Ballots(early, votes[early, :300]), Ballots(late, votes[late, 300:])], SIDES)
    for members in (by_extremity[:20], by_extremity[80:]):
        assert abs(np.mean((points.point - truth)[members] * SIDES[members])) < 0.1


def test_a_chamber_without_parties_is_placed_too(rng):
    truth, votes = chamber(rng)
    everyone = np.arange(len(votes))
    years = [Ballots(everyone, votes[:, :150]), Ballots(everyone, -votes[:, 150:])]
    assert abs(np.corrcoef(fit(years, 0 * SIDES).point, truth)[0, 1]) > 0.99


def test_a_wing_that_joins_the_other_party_is_not_taken_for_moderates(rng):
    truth, votes = chamber(rng, 60)
    wing = truth >= np.sort(truth)[-12]
    alone = np.tile(np.where(wing, -1, 1)[:, None], 10)
    with_the_left = np.tile(np.where(wing | (SIDES < 0), -1, 1)[:, None], 120)
    votes = np.hstack([votes, alone, with_the_left])
    found = ends_against_middle(votes, SIDES)
    assert found[70:].all()
    assert found[:70].sum() <= 3

    def lead_of_the_wing(votes):
        point = placed(votes).point
        return point[wing].mean() - point[~wing & (SIDES > 0)].mean()

    assert lead_of_the_wing(votes) < 0 < lead_of_the_wing(votes[:, ~found])
