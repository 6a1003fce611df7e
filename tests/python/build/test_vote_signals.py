"""From votes to signals of a score: the bridge, what it may not see, and the built tables."""

import duckdb
import numpy as np
import pandas as pd
import pyarrow.compute as pc
import pytest

from helpers import query
from polarization.votes.bridge import vote_signals
from polarization.votes.chamber_votes import place_members


def invented(rng, returning=30, noise=0.1, state="OH", year=2020):
    """A party whose points are 2 + score / 2, with its first members scored through 2019."""
    score = rng.normal(1, 0.3, returning + 20)
    who = {"member_release": "r", "state": state, "member_id": np.arange(len(score)).astype(str)}
    point = 2 + (score + rng.normal(0, noise, len(score))) / 2
    points = pd.DataFrame(
        who
        | {"chamber": "house", "year": year, "votes": 100, "point": point, "unpulled": point}
        | {"std_error": 0.02, "unpulled_error": 0.02}
    )
    first_year = np.where(np.arange(len(score)) < returning, 2019, 2020)
    members = pd.DataFrame(who | {"party": "republican", "first_year": first_year, "score": score})
    members = members.merge(pd.DataFrame({"year": [2019, 2020, 2021]}), how="cross")
    members = members[members.year >= members.first_year]
    return points, members.assign(source=np.where(members.year <= 2020, "member_file", "roster"))


def graded(points, members, year=2020):
    signals = vote_signals(points, members).query("scores_through == 2019 and year == @year")
    return signals.merge(members).eval("error = signal - score")


def many(seed, count, **options):
    rng = np.random.default_rng(seed)
    parts = [invented(rng, state=f"S{n}", **options) for n in range(count)]
    points, members = (pd.concat(frames) for frames in zip(*parts, strict=True))
    return [each.assign(member_id=each.state + "-" + each.member_id) for each in (points, members)]


@pytest.mark.parametrize("returning", [5, 40])
def test_stated_errors_are_about_the_size_of_the_real_ones(returning):
    signals = graded(*many(0, 150, returning=returning, noise=0.25))
    assert 0.75 < (signals.error / np.hypot(signals.own_sd, signals.shared_sd)).std() < 1.15
    parties = signals.groupby("state")[["error", "own_sd", "shared_sd"]].mean()
    stated = np.sqrt(parties.shared_sd**2 + parties.own_sd**2 / 20)
    assert 0.65 < (parties.error / stated).std() < 1.2


def test_a_thin_bridge_widens_the_shared_error_and_a_poor_one_the_members_own():
    def sds(**options):
        return graded(*many(1, 20, **options))[["own_sd", "shared_sd"]].median()

    good = sds()
    assert sds(returning=2).shared_sd > 2.5 * good.shared_sd
    assert sds(noise=1).own_sd > 3 * good.own_sd


def test_votes_that_contradict_the_scores_or_have_none_to_meet_give_no_signal():
    points, members = invented(np.random.default_rng(2))
    assert len(graded(points, members)) == 20
    assert graded(points.assign(point=-points.point, unpulled=-points.point), members).empty
    assert graded(points, members.assign(score=np.nan)).empty


def test_a_year_without_votes_keeps_what_is_known_and_a_second_chamber_adds_to_it():
    points, members = invented(np.random.default_rng(3))
    columns = ["signal", "own_sd", "shared_sd"]
    before = graded(points, members)[columns]
    assert graded(points, members, 2021)[columns].equals(before)
    both = graded(pd.concat([points, points.assign(chamber="senate")]), members)
    assert both.signal.to_numpy() == pytest.approx(before.signal)
    # The mean of two errors that correlate 0.5 has three quarters of the variance.
    assert both.own_sd.to_numpy() == pytest.approx(before.own_sd * 0.75**0.5)


def test_votes_cast_after_the_scores_are_allowed_for_the_drift_of_those_scored():
    during, after = (
        graded(*invented(np.random.default_rng(4), noise=0.3, year=year), 2021)
        for year in (2020, 2021)
    )
    assert (after.own_sd < 0.9 * during.own_sd).all()


def test_nebraskas_newcomers_need_no_party():
    points, members = invented(np.random.default_rng(5), state="NE")
    signals = graded(points, members.assign(party=members.party.where(members.first_year < 2020)))
    assert len(signals) == 20
    assert signals.error.std() < 0.2


def test_later_votes_and_later_arrivals_scores_change_no_signal(sample):
    with duckdb.connect(sample / "sample.duckdb", read_only=True) as warehouse:
        roll_calls = warehouse.sql("from intermediate.int_roll_calls").to_arrow_table()
        links, chambers, members = (
            warehouse.sql(f"from {table} where state = 'AZ'").df()
            for table in ("learning.learn_voter_links", "intermediate.int_voting_chambers", "intermediate.int_sitting_members")
        )  # fmt: skip

    def signals(votes_through=2026, scores_through=2020):
        calls = roll_calls.filter(pc.field("year") <= votes_through)
        known = [each[each.year <= votes_through] for each in (links, chambers)]
        scores = members.score.where(members.first_year <= scores_through, -members.score)
        found = vote_signals(place_members(calls, *known), members.assign(score=scores))
        return found.query("scores_through == 2014 and year == 2018").reset_index(drop=True)

    whole = signals()
    assert len(whole) > 20
    assert signals(2018, 2014).equals(whole)
    assert not signals(2017, 2014).equals(whole)
    assert not signals(2018, 2012).equals(whole)


def test_the_sample_has_chambers_on_votes_and_chambers_that_say_why_not(sample):
    rows = query(
        sample / "sample.duckdb",
        """select state, evidence, reason from chamber_polarization join vote_coverage using (state, year, chamber)
        where year = 2026 and chamber = 'house' and measure = 'party_gap'""",
    ).set_index("state")
    assert len(rows) == 49
    assert set(rows.index[rows.evidence == "votes"]) == {"AZ", "CO", "OR"}
    assert rows.evidence["NM"] == rows.evidence["WI"] == "roster"
    assert rows.reason["NM"].startswith("Too few contested floor votes: 8")
    assert rows.reason["WI"].startswith("No stored file")


def test_real_votes_are_linked_counted_once_and_agree_with_published_scores(real):
    rows = query(real / "real.duckdb", "from vote_coverage").set_index(["state", "chamber", "year"])
    assert len(rows.query("year <= 2026")) == 99 * 16
    used = rows[rows.is_used]
    assert np.average(used.share_linked, weights=used.roll_calls) > 0.98
    assert used.query("year <= 2020").correlation.median() > 0.8
    # Both publishers have Arizona's 2023, in which the house took under 300 contested votes.
    assert 200 < rows.roll_calls["AZ", "house", 2023] < 300
    # Open States files all of Illinois's 2024 under the house.
    assert rows.is_used["IL", "senate", 2024]
    assert rows.ends_against_middle["AZ", "house", 2023] > 0
    assert not rows.is_used["CA"].any()
