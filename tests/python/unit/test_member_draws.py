"""The parts of the member model, on small cases worked by other means."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from polarization.common.arrays import places
from polarization.nowcast.agreement import agree
from polarization.nowcast.chamber_figures import summarize
from polarization.nowcast.guess_errors import GuessErrors
from polarization.nowcast.learning import PushScaler
from polarization.nowcast.measures import Lineup
from polarization.nowcast.member_draws import MemberDraws
from polarization.nowcast.pushes import learn_pushes
from polarization.nowcast.randomness import Dice
from polarization.nowcast.reseating import reseat
from polarization.nowcast.series_draws import draw_series

NAN = np.nan


def test_figures_equal_those_of_the_members_who_sit_in_each_draw():
    rng = np.random.default_rng(0)
    side = np.repeat([-1, 1, 0], [6, 5, 2])
    scores = side + rng.normal(size=(20, 13))
    scores[10:, 1::2][rng.random((10, 6)) < 0.4] = NAN
    found = pd.DataFrame(Lineup(scores, side).figures())
    for row, drawn in zip(found.itertuples(), scores, strict=True):
        assert row.member_distance == pytest.approx(
            np.nanmean([abs(a - b) for a, b in combinations(drawn, 2)])
        )
        assert row.chamber_median == pytest.approx(np.nanmedian(drawn))
        assert row.democratic_median == pytest.approx(np.nanmedian(drawn[:6]))
        assert row.republican_sd == pytest.approx(np.nanstd(drawn[6:11], ddof=1))


def test_pivots_and_overlap_of_ten_members():
    side = np.array([-1, -1, -1, 1, -1, -1, 1, 1, 1, 1])
    found = Lineup(np.arange(1.0, 11)[None], side).structure()
    assert {name: float(value[0]) for name, value in found.items()} == {
        "three_fifths_pivot_left": 5, "three_fifths_pivot_right": 6,
        "two_thirds_pivot_left": 4, "two_thirds_pivot_right": 7, "share_in_overlap": 0.3,
    }  # fmt: skip


def test_a_chamber_of_one_party_has_a_distance_and_nothing_for_the_other():
    lineup = Lineup(np.array([[-1.0, -0.5]]), np.array([-1, -1]))
    found = pd.DataFrame(lineup.figures() | lineup.structure()).iloc[0]
    assert (found.member_distance, found.democratic_median) == (0.5, -0.75)
    assert found[["republican_median", "republican_sd", "share_in_overlap"]].isna().all()


def test_summaries_are_numpys_and_their_bounds_take_in_the_mean():
    drawn = np.random.default_rng(0).normal(size=(3, 100))
    drawn[1, :10], drawn[2] = NAN, np.arange(100) < 5
    found = summarize(drawn)
    for row, own in zip(found[:2], drawn, strict=False):
        quantiles = np.nanquantile(own, [0.1, 0.9, 0.025, 0.975])
        assert list(row) == pytest.approx([np.nanmean(own), np.nanstd(own, ddof=1), *quantiles])
    assert list(found[2, [0, 2, 3]]) == [0.05, 0, 0.05]


def test_a_variable_has_the_same_draws_whichever_others_are_drawn():
    few, many = (Dice(0, 50, "OH").normals(count, "x") for count in (3, 300))
    assert np.array_equal(few, many[:, :3])
    assert list(many.mean(axis=0)) == pytest.approx([0] * 300)
    assert not np.array_equal(few, Dice(0, 50, "PA").normals(3, "x"))


def uncertain(means, sd, draws=2000):
    dice, count = Dice(0, draws, "OH"), len(means)
    known = MemberDraws.of(
        np.arange(count), np.tile(means, (draws, 1)), np.zeros(count), np.zeros((0, count))
    )
    return known.with_own_errors(dice.normals(count, "own"), np.asarray(sd)), dice


def test_an_observation_moves_the_draws_by_bayes_rule_and_those_who_share_an_error():
    draws, dice = uncertain([1.0, 1.0, 1.0], [0.3, 0.3, 0.3])
    draws = draws.with_shared_errors(dice.normals(1, "shared"), np.array([[0.4, 0.4, 0]]))
    surprises = 2 - draws.scores[:, :1] - 0.5 * dice.normals(1, "noise")
    told = draws.told(np.eye(3)[:1], surprises, np.array([[0.25]]))
    by_place = draws.told_of(np.array([0]), surprises, np.array([[0.25]]))
    assert by_place.scores == pytest.approx(told.scores)
    assert list(told.scores.mean(axis=0)) == pytest.approx([1.5, 1.32, 1])
    assert list(told.variance) == pytest.approx([0.125, 0.25 - 0.16**2 / 0.5, 0.09])
    assert list(told.scores.var(axis=0)) == pytest.approx(list(told.variance), rel=0.1)


def test_agreeing_moves_the_doubtful_members_toward_the_published_figures():
    rng, side = np.random.default_rng(0), np.repeat([-1, 1], 30)
    is_new = np.arange(60) % 2 == 0
    truth = side * (1 + 0.3 * is_new) + rng.normal(0, 0.25, 60)
    draws, dice = uncertain(np.where(is_new, side, truth), 0.3 * is_new, 400)
    published = {name: value[0] for name, value in Lineup(truth[None], side).figures().items()}
    agreed = agree(
        draws, [(np.arange(60), published)], lambda own, _: Lineup(own.scores, side), dice
    )
    assert np.array_equal(agreed.scores[:, ~is_new], draws.scores[:, ~is_new])
    for name in ("member_distance", "democratic_median", "republican_mean"):
        before, after = (
            Lineup(own.scores, side).figures()[name].mean() - published[name]
            for own in (draws, agreed)
        )
        assert abs(after) < 0.25 * abs(before)


def test_members_with_one_guess_move_alike_whatever_its_last_bits():
    side = np.repeat([-1, 1], 10)
    draws, dice = uncertain(side * 1.0, np.full(20, 0.3), 400)
    figures = Lineup(draws.scores, side).figures()
    published = {name: drawn.mean() + 0.1 for name, drawn in figures.items()}
    evidence, bits = [(np.arange(20), published)], 1e-14 * np.arange(20)
    one, other = (
        agree(draws.moved(by), evidence, lambda own, _: Lineup(own.scores, side), dice).scores
        for by in (bits, -bits)
    )
    assert one == pytest.approx(other, abs=1e-9)


def test_equal_scores_are_ranked_the_same_whatever_their_last_bits():
    for bits in (1e-15, -1e-15):
        found = places(np.array([0.549, 0.2, 0.549 + bits, 0.9]))
        assert found.tolist() == [[2, 1, 2, 4], [3, 1, 3, 4]]


def reseated(seats, turnover=0.0, swing_sd=0.0):
    """Ten Democrats and ten Republicans in 400 draws. A newcomer's score is 9 or -9."""
    side = np.repeat([-1, 1], 10)
    lineup = Lineup(np.tile(side * np.tile(np.arange(1, 11), 2) / 10, (400, 1)), side)
    return reseat(
        lineup, np.array(seats, float), turnover, swing_sd,
        lambda side, count: np.full((400, count), 9.0 * side), np.random.default_rng(0),
    )  # fmt: skip


def test_seat_counts_are_met_by_random_leavers_and_newcomers():
    lineup = reseated([6, NAN, 15])
    democrats, republicans = lineup.parties.values()
    assert (set(democrats.size), set(republicans.size)) == ({6}, {15})
    assert set((lineup.scores == 9).sum(axis=1)) == {5}
    stayed = np.unique(democrats.scores[:, :6], return_counts=True)[1]
    assert stayed / 400 == pytest.approx([0.6] * 10, abs=0.08)
    assert lineup.share_named == pytest.approx(16 / 21)


def test_with_no_counts_members_turn_over_and_seats_swing_between_the_parties():
    lineup = reseated([NAN] * 3, turnover=0.3, swing_sd=0.1)
    assert np.all(lineup.whole.size == 20)
    assert lineup.parties["democratic"].size.std() == pytest.approx(2, abs=0.25)
    assert lineup.share_named == pytest.approx(0.7, abs=0.03)


def test_the_errors_that_newcomers_share_are_found_again():
    rng = np.random.default_rng(0)
    levels = {"scores_through": 60, "state": 30, "side": 2, "x_years": 3, "member": 12}
    shape = list(levels.values())

    def normal(axes):
        return rng.normal(size=shape[:axes] + [1] * (5 - axes))

    walk = np.sqrt(2 * 0.03) * normal(4).cumsum(axis=3)
    error = np.sqrt(0.1) * normal(2) + np.sqrt(0.2) * normal(3) + walk + 0.9 * normal(5)
    past = pd.MultiIndex.from_product(map(range, shape), names=list(levels)).to_frame(index=False)
    found = GuessErrors.of(
        past.assign(x_years=2 * past.x_years + 2, error=error.ravel(), weight=1.0)
    )
    assert found.in_nation + found.in_state == pytest.approx(0.1, abs=0.03)
    assert (found.in_party, found.own.std()) == pytest.approx((0.2, 0.9), abs=0.03)
    assert found.yearly == pytest.approx(0.03, abs=0.005)


def test_an_input_that_three_training_rows_have_is_scaled_by_its_size_in_them():
    late = np.full((1000, 1), NAN)
    late[-50:], late[-3:] = 0, 2
    assert PushScaler(late).scales[0] == 2


def test_a_feature_helps_once_its_outcomes_are_known_and_not_before():
    rng = np.random.default_rng(0)
    rows = pd.MultiIndex.from_product(
        [map(str, range(50)), range(30)], names=["state", "made_in"]
    ).to_frame(index=False)
    rows["score"] = rng.normal(size=len(rows))
    errors = rows.assign(year=rows.made_in + 1, exposure=2.0, error=0.2 * rows.score)
    features = (
        rows[rows.made_in >= 10].rename(columns={"made_in": "origin_year"}).assign(feature="x")
    )
    found = learn_pushes(errors, features).merge(rows)
    assert not found.push[found.made_in <= 10].any()
    late = found[found.made_in > 20]
    assert np.std(late.push - 0.1 * late.score) < 0.03


def test_draws_without_members_keep_their_bounds_and_their_correlations():
    values = {
        "party_gap": 2.0,
        "member_distance": 1.0,
        "democratic_median": -1.0,
        "republican_median": 1.0,
    }
    series = pd.MultiIndex.from_product(
        [["OH", "PA"], ["house", "senate"], [1, 2], values],
        names=["state", "chamber", "year", "measure"],
    ).to_frame(index=False)
    series = series.assign(
        value=series.measure.map(values), half_width_80=0.1, half_width_95=0.2, clock=series.year
    )
    is_published = (series.state == "PA") & (series.measure == "democratic_median")
    series.loc[is_published, ["half_width_80", "half_width_95"]] = NAN
    correlations = pd.DataFrame({"measures": [0.6], "chambers": 0.5, "nation": 0.2})
    rows = draw_series(series, correlations, 0).to_pandas(ignore_metadata=True)
    gap, distance, left, right = (np.stack(rows.draws[rows.quantity == name]) for name in values)
    assert list(np.quantile(gap[0], [0.025, 0.1, 0.9, 0.975])) == pytest.approx(
        [1.8, 1.9, 2.1, 2.2], abs=0.004
    )
    assert right - left == pytest.approx(gap)
    assert set(left[4:].ravel()) == {-1}
    assert list(np.corrcoef(gap)[0, [1, 2, 4]]) == pytest.approx([0.5**0.5, 0.5, 0.2], abs=0.12)
    assert np.corrcoef(gap[0], distance[0])[0, 1] == pytest.approx(0.6, abs=0.12)
