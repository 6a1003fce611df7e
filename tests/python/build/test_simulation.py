"""The member-level simulation: its parts on small cases, and the whole on the sample."""

from itertools import combinations

import duckdb
import numpy as np
import pandas as pd
import pytest

from helpers import YEAR, copy_of, dbt, query
from polarization.nowcast.measures import measure
from polarization.nowcast.newcomers import NewcomerModel
from polarization.nowcast.simulation import simulate
from polarization.nowcast.turnover import Lineup, reseat
from polarization.nowcast.voted import voted_scores, weigh_votes

NAN = np.nan


def test_measures_equal_those_of_the_members_who_sit_in_each_draw():
    rng = np.random.default_rng(0)
    side = np.repeat([-1, 1, 0], [6, 5, 2])
    scores = side[:, None] + rng.normal(size=(13, 20))
    scores[1::2, 10:][rng.random((6, 10)) < 0.4] = NAN
    for found, drawn in zip(measure(scores, side).T, scores.T, strict=True):
        left, right = np.nanmedian(drawn[side == -1]), np.nanmedian(drawn[side == 1])
        distance = np.nanmean([abs(a - b) for a, b in combinations(drawn, 2)])
        expected = [right - left, distance, left, right, np.nanmedian(drawn)]
        assert list(found) == pytest.approx(expected, abs=1e-6)


def test_a_chamber_of_one_party_has_a_distance_and_no_gap():
    gap, distance, left, right, _ = measure(np.array([[-1.0], [-0.5]]), np.array([-1, -1]))[:, 0]
    assert (distance, left) == (0.5, -0.75)
    assert np.isnan([gap, right]).all()


def reseated(seats, turnover=0.0, swing_sd=0.0):
    """Ten Democrats and ten Republicans in 400 draws. A newcomer's score is 9 or -9."""
    side = np.repeat([-1, 1], 10)
    lineup = Lineup(np.tile(side * np.tile(np.arange(1, 11), 2) / 10, (400, 1)).T, side, 1.0, 0.0)
    return reseat(
        lineup, np.array(seats, float), turnover, swing_sd,
        lambda side, count: np.full((count, 400), 9.0 * side), np.random.default_rng(0),
    )  # fmt: skip


def test_seat_counts_are_met_by_random_leavers_and_newcomers():
    lineup = reseated([6, 14, NAN])
    democrats, republicans = (lineup.scores[lineup.side == side] for side in (-1, 1))
    assert (len(democrats), len(republicans), len(lineup.side)) == (6, 14, 20)
    assert set((republicans == 9).sum(axis=0)) == {4}
    assert np.unique(democrats, return_counts=True)[1] / 400 == pytest.approx([0.6] * 10, abs=0.08)
    assert lineup.share_published == pytest.approx(16 / 20)


def test_with_no_counts_members_turn_over_and_seats_swing_between_the_parties():
    lineup = reseated([NAN] * 3, turnover=0.3, swing_sd=0.1)
    assert set(np.isfinite(lineup.scores).sum(axis=0)) == {20}
    assert np.isfinite(lineup.scores[lineup.side == -1]).sum(axis=0).std() == pytest.approx(
        2, abs=0.25
    )
    assert lineup.share_published == pytest.approx(0.7, abs=0.03)


def test_the_newcomer_model_finds_a_slope_and_the_errors_that_groups_share():
    rng, count = np.random.default_rng(0), 100_000
    cases = pd.DataFrame(
        {
            "scores_through": rng.integers(500, size=count), "state": rng.integers(10, size=count),
            "side": rng.choice([-1, 1], count), "x_predecessor": rng.normal(0, 0.3, count),
            "entry_year": 2000, "party_sd": 0.3, "party_share": 0.25, "seat_held": rng.choice([1, -1], count, p=[0.9, 0.1]), "is_party_unknown": False,
        }
    ).assign(party_mean=lambda rows: rows.side * 1.0)  # fmt: skip
    nation, state = (
        cases.groupby(["scores_through", "side", *more]).ngroup() for more in ([], ["state"])
    )
    error = sum(
        np.sqrt(share) * rng.normal(size=count)[group]
        for share, group in [(0.1, nation), (0.2, state), (0.7, cases.index)]
    )
    cases["actual"] = cases.side * (1 + 0.5 * cases.x_predecessor + 0.2 * error)
    model = NewcomerModel.fit(cases)
    assert (model.national_share, model.state_share) == pytest.approx((0.1, 0.2), abs=0.03)
    guess = model.predict(
        cases[:1].assign(
            side=-1, party_mean=-1.0, x_predecessor=0.4, seat_held=1, is_party_unknown=True
        )
    )
    assert list(guess.iloc[0]) == pytest.approx([-1.2, 0.2, 0.8 + 0.2 * 0.25], abs=0.02)


def test_votes_make_a_score_only_if_they_remove_a_third_of_the_variance():
    guesses = pd.DataFrame(
        {
            "member_id": ["clear", "faint", "either", "either"],
            "mean": [1, 1, -1, 1],
            "sd": 0.4,
            "chance": [1, 1, 0.5, 0.5],
        }
    )
    signals = pd.DataFrame(
        {
            "member_id": ["clear", "faint", "either"],
            "year": 2024,
            "signal": [2, 2, -1],
            "own_sd": 0.24,
            "shared_sd": [0.32, 0.55, 0.32],
        }
    )
    scores = voted_scores(weigh_votes(guesses, signals)).set_index("member_id")
    assert list(scores.loc["clear", ["score", "score_sd"]]) == pytest.approx([1.5, 0.4 / 2**0.5])
    assert scores.score.faint == pytest.approx(1 + 0.16 / (0.16 + 0.24**2 + 0.55**2))
    assert list(scores.loc["either", ["guess", "score"]]) == pytest.approx([0, -1], abs=0.01)
    assert scores.is_voted.to_dict() == {"clear": True, "either": True, "faint": False}


def test_an_estimate_hears_no_vote_after_its_year(sample):
    cases, *others, signals = (
        query(sample / "sample.duckdb", f"from {table}")
        for table in (
            "intermediate.int_simulated_cases where scores_through = 2020", "intermediate.int_sitting_members",
            "intermediate.int_chamber_years", "intermediate.int_entrant_cases", "learning.learn_vote_signals",
        )
    )  # fmt: skip
    altered = signals.assign(signal=signals.signal + (signals.year > 2024))
    before, after = (simulate(cases, *others, heard, 0)["changes"] for heard in (signals, altered))
    pd.testing.assert_frame_equal(before[before.year <= 2024], after[after.year <= 2024])
    assert before.guessed_change.equals(after.guessed_change)
    assert (before.change - after.change).abs().max() > 0.05


@pytest.fixture(scope="module")
def altered(sample, tmp_path_factory):
    """The sample with other scores for those who came after 2014, and a user's seats for 2025."""
    home = copy_of(sample, tmp_path_factory.mktemp("altered"))
    with duckdb.connect(home / "sample.duckdb") as warehouse:
        warehouse.execute(
            """update intermediate.int_sitting_members set score = 2 * score where first_year > 2014;
            update intermediate.int_seats set democrats = 2, republicans = democrats + republicans - 2, precedence = 2
            where (state, chamber, year) = ('WI', 'house', 2025)"""
        )
    dbt(home, "run", "--select", "int_member_releases+,+learn_nowcast", "int_chamber_years")
    return home


def test_the_scores_of_later_arrivals_change_no_estimate_made_before(sample, altered):
    def estimates(home, where):
        return query(
            home / "sample.duckdb", f"from learning.learn_nowcast where {where} order by all"
        )

    hidden = "release = '2018-07' or origin_year <= 2014"
    assert "roster" in set(estimates(sample, hidden).evidence)
    pd.testing.assert_frame_equal(estimates(sample, hidden), estimates(altered, hidden))
    assert not estimates(sample, "origin_year = 2015").equals(
        estimates(altered, "origin_year = 2015")
    )


def test_a_users_seats_overrule_the_roster_in_their_year_alone(altered):
    changes = query(
        altered / "sample.duckdb",
        """select year, change from (select unnest(changes, recursive := true) from learning.learn_simulations)
        where (state, chamber, measure, origin_year, scores_through) = ('WI', 'house', 'member_distance', 2022, 2020)""",
    ).set_index("year").change  # fmt: skip
    # With one party nearly gone, two members are seldom far apart.
    assert changes[2025] < -0.3 < min(changes[2024], changes[2026])


def test_a_vintage_never_uses_a_later_member_release(sample):
    vintage = query(sample / "sample.duckdb", "from nowcast_backtest where design = 'vintage'")
    assert set(zip(vintage.release, vintage.evidence, strict=True)) == {("2018-07", "seats")}
    ours, plain = (
        list(vintage.predicted[vintage.model == model]) for model in ("nowcast", "chamber_model")
    )
    assert ours == plain


def test_the_sample_has_each_kind_of_evidence_and_carries_on_from_its_last_roster(sample):
    rows = query(
        sample / "sample.duckdb",
        "from chamber_polarization where status = 'nowcast' and measure = 'party_gap'",
    )
    assert set(rows.evidence) == {"votes", "roster", "seats"}
    last, carried = (
        rows[(rows.year == year) & (rows.evidence != "seats")] for year in (YEAR - 1, YEAR)
    )
    assert len(last) == len(carried) == 12
    kept = carried.share_scored.to_numpy() / last.share_scored.to_numpy()
    # New Mexico's senate is the one that had no election.
    assert list(kept < 0.95) == list((carried.state != "NM") | (carried.chamber != "senate"))
    assert carried.std_error.mean() > last.std_error.mean()


def test_share_scored_counts_the_members_who_have_a_score(sample):
    shares = query(
        sample / "sample.duckdb",
        """select share_scored, count(score) / count(*) as counted, evidence = 'votes' as has_votes,
            count_if(basis = 'votes') >= greatest(count_if(basis = 'none'), 1) as should_have
        from chamber_polarization join legislator_scores using (state, year, chamber)
        where status = 'nowcast' and measure = 'party_gap' group by state, year, chamber, share_scored, evidence""",
    )
    assert len(shares) == 12 * 4
    assert list(shares.share_scored) == pytest.approx(list(shares.counted))
    assert list(shares.has_votes) == list(shares.should_have)
