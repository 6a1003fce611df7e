"""Ranks within a party, on invented votes whose true order is known."""

import numpy as np
from scipy.special import expit

from polarization.common.arrays import rank_bounds
from polarization.votes.term_ranks import Term, is_ordered, ranks

SIDES = np.repeat([-1, 1], 30)


def term(rng, roll_calls, times=1):
    """`times` repeats each roll call within its day, as amendments to one bill do."""
    place = SIDES + rng.normal(0, 0.4, len(SIDES))
    chance = expit(4 * (place[:, None] - rng.uniform(-1.8, 1.8, roll_calls)))
    votes = np.where(rng.random(chance.shape) < chance, 1, -1).astype(np.int8)
    days = np.arange(roll_calls).repeat(times)
    return place, Term(np.arange(len(SIDES)), SIDES, votes.repeat(times, axis=1), days)


def test_ranges_hold_the_true_ranks_though_votes_come_in_blocks():
    rng, held, widths = np.random.default_rng(0), [], []
    for _ in range(10):
        place, votes = term(rng, 120, times=6)
        point, error = votes.places()
        _, lower, upper = ranks(point[30:], error[30:], rng)
        true = place[30:].argsort().argsort() + 1
        held.append((lower <= true) & (true <= upper))
        widths.append(upper - lower)
    assert 0.7 < np.mean(held) < 0.95
    assert np.mean(widths) < 15


def test_those_who_voted_alike_share_a_rank_and_a_united_party_has_nothing_to_rank_on():
    rng = np.random.default_rng(1)
    _, votes = term(rng, 100)
    votes.votes[31], votes.votes[:30] = votes.votes[30], votes.votes[0]
    point, error = votes.places()
    rank = ranks(point[30:], error[30:], rng)[0]
    assert rank[0] == rank[1]
    assert len(set(rank)) > 20
    assert not votes.dividing_votes()[:30].any()
    assert votes.dividing_votes()[30:].min() > 20


def test_a_party_is_not_ordered_where_dissent_falls_on_its_members_by_chance():
    rng = np.random.default_rng(2)
    _, votes = term(rng, 150)
    votes.votes[:30] = np.where(rng.random((30, 150)) < 0.04, -1, 1) * votes.votes[0]
    point, error = votes.places()
    assert not is_ordered(point[:30], error[:30])
    assert is_ordered(point[30:], error[30:])


def test_a_ranks_bounds_are_the_tenth_and_ninetieth_percentiles_of_its_draws():
    scores = np.random.default_rng(0).normal(np.arange(7), 2, (500, 7))
    drawn = scores.argsort().argsort() + 1
    assert np.array_equal(rank_bounds(scores), np.quantile(drawn, [0.1, 0.9], 0, method="nearest"))
