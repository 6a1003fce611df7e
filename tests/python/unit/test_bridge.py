"""From ideal points to the published scale, on caucuses whose truth is known."""

import numpy as np
import pytest

from polarization.votes.bridge import Caucus, caucuses


def caucus(rng, size=60, misfit=0.1, error=0.02):
    """Scores about 1, and points on another scale."""
    score = rng.normal(1, 0.3, size)
    point = 2 * (score + rng.normal(0, misfit, size)) - 5 + rng.normal(0, error, size)
    return score, Caucus(np.arange(size), 1, point, np.full(size, error), point.std())


def hidden(score, known):
    return np.where(np.arange(len(score)) < known, score, np.nan)


@pytest.mark.parametrize("known", [15, 45])
def test_stated_errors_are_about_the_size_of_the_real_ones(known):
    rng, misses = np.random.default_rng(0), []
    for _ in range(200):
        score, voters = caucus(rng, misfit=0.2)
        signals = voters.signals(hidden(score, known), 0.3)
        misses += list((signals.score - score[known:]) / np.sqrt(signals.covariance.diagonal()))
    assert np.std(misses) == pytest.approx(1, abs=0.15)


def test_few_known_scores_widen_the_shared_error_and_a_poor_fit_each_members_own():
    def errors(known, misfit):
        score, voters = caucus(np.random.default_rng(0), misfit=misfit)
        covariance = voters.signals(hidden(score, known), 0.3).covariance
        return covariance[0, 0] - covariance[0, 1], covariance[0, 1]

    own, shared = errors(40, 0.1)
    assert errors(4, 0.1)[1] > 5 * shared
    assert errors(40, 0.3)[0] > 2 * own


def test_with_no_known_score_the_signals_give_the_order_and_not_the_level():
    score, voters = caucus(np.random.default_rng(0))
    signals = voters.signals(hidden(score, 0), 0.3)
    assert np.corrcoef(signals.score, score)[0, 1] > 0.9
    own, shared = signals.covariance[0, 0] - signals.covariance[0, 1], signals.covariance[0, 1]
    assert own < 0.4**2 < 1 < shared


def test_votes_that_contradict_the_scores_say_next_to_nothing():
    score, voters = caucus(np.random.default_rng(0))
    assert voters.signals(hidden(2 - score, 50), 0.3).covariance.diagonal().min() > 10


def test_rescoring_follows_the_unseen_share_and_keeps_the_mean_and_spread():
    score = np.array([0.0, 1, 2, 3, np.nan])
    voters = Caucus(np.arange(5), 1, np.array([3.0, 1, 2, 0, 9]), np.zeros(5), 1)
    assert not voters.rescored(score, np.zeros(5))[0].any()
    assert list(voters.rescored(score, np.ones(5))[0]) == pytest.approx([3, 0, 0, -3, 0])
    moved = (score + voters.rescored(score, np.full(5, 0.2))[0])[:4]
    assert (moved.mean(), moved.std()) == pytest.approx((1.5, score[:4].std()))
    assert 0 < moved[0] < moved[1]


def test_thin_votes_rescore_less():
    score, voters = caucus(np.random.default_rng(0), misfit=0.3)
    thin = Caucus(voters.members, 1, voters.point, np.full(60, 3 * voters.spread), voters.spread)
    (full, _), (little, reliability) = (
        own.rescored(score, np.full(60, 0.5)) for own in (voters, thin)
    )
    assert list(reliability) == pytest.approx([0.1] * 60)
    assert np.abs(little).mean() < 0.2 * np.abs(full).mean()


def test_an_independent_joins_the_nearer_party_and_a_stray_joins_none():
    point = np.array([-1.2, -1, -0.8, 1.5, 0.8, 1, 1.2, 0.4])
    side, error = np.array([-1, -1, -1, -1, 1, 1, 1, 0]), np.full(8, 0.1)
    found = caucuses(np.arange(8), side, point, point, error)
    assert [list(own.members) for own in found] == [[0, 1, 2], [4, 5, 6, 7]]
    (whole,) = caucuses(np.arange(8), 0 * side, point, point, error)
    assert len(whole.members) == 8


def test_old_scores_that_fit_poorly_leave_the_newcomers_order_standing():
    rng = np.random.default_rng(0)
    score, voters = caucus(rng, size=120)
    drifted = 1 + 0.3 * (score - 1) + rng.normal(0, 0.29, 120)
    poor, good = (voters.signals(hidden(own, 60), 0.3) for own in (drifted, score))
    assert poor.covariance[0, 0] < 0.3**2
    assert poor.covariance[0, 1] > 3 * good.covariance[0, 1]
