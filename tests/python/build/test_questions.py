"""The queries of docs/questions.md on the real data, against answers worked out another way."""

import re

import numpy as np
import pandas as pd
import pytest

from helpers import ROOT, YEAR, query

TEXAS = "state = 'TX' and chamber = 'house'"


@pytest.fixture(scope="module")
def sql(real):
    return lambda text: query(real / "exports/real/polarization.duckdb", text)


@pytest.fixture(scope="module")
def answer(sql):
    page = (ROOT / "docs/questions.md").read_text()
    queries = dict(re.findall(r"^## ([^\n]+)\n[^#]*?^```sql\n(.*?)^```", page, re.M | re.S))
    assert len(queries) == page.count("```sql") == 14
    return lambda question: sql(queries[question])


@pytest.fixture(scope="module")
def rosters(real):
    """The Texas house as Open States lists it, before any linking."""
    rows = query(real / "real.duckdb", f"from staging.stg_rosters where {TEXAS}")
    return {year: own.set_index("openstates_id") for year, own in rows.groupby("year")}


def test_where_to_start(answer, sql):
    names = answer("Where do I start?").table_name
    assert "chamber_overview" in set(names)
    assert all(len(sql(f"from {name} limit 1")) for name in names)


def test_the_nation_is_the_median_chamber_of_each_joint_draw(answer, sql):
    nation = answer("Is the country's polarization rising?").set_index("year")
    gaps = sql("from chamber_polarization where measure = 'party_gap'").groupby("year").value
    # 1996 has 90 of the 99 chambers, and the tests' last year has no rosters.
    assert list(nation.index) == list(range(1997, YEAR))
    published = nation[nation.status == "published"]
    assert list(published.value) == pytest.approx(list(gaps.median()[published.index]))
    assert list(nation.status[[2020, 2015, 2026]]) == ["published", "filled", "nowcast"]
    draws = sql("from chamber_draws where year = 2026").groupby("draw").party_gap.median()
    assert list(nation.loc[2026, ["value", "lower_80", "upper_80"]]) == pytest.approx(
        [draws.mean(), *np.quantile(draws, [0.1, 0.9])]
    )


def test_those_who_left_and_came_are_the_difference_of_two_rosters(answer, rosters):
    changes = answer("Who left, and who came?")
    before, after = (rosters[year].query("party == 'republican'") for year in (2024, 2025))
    for event, own, other in (("left", before, after), ("arrived", after, before)):
        expected = own.drop(other.index, errors="ignore")
        assert sorted(changes.district[changes.event == event]) == sorted(expected.district)


def test_texas_turnover_moved_its_republicans_right(answer):
    parties = answer("What did that do to the parties?").set_index("party")
    scores = answer("Who left, and who came?").groupby("event").current_score
    row = parties.loc["republican"]
    assert [row.members_arrived, row.members_left] == list(scores.size()) == [26, 23]
    assert [row.median_arrived, row.median_left] == pytest.approx(list(scores.median()))
    assert 0 < row.lower_80 < row.median_change < row.upper_80


def test_turnover_and_rescoring_add_up_to_the_change_in_party_positions(sql):
    key = ["state", "chamber", "party", "year"]
    rows = sql("from chamber_turnover").set_index(key).sort_index()
    medians = sql("from party_positions").set_index(key).sort_index()["median"]
    moves = medians.groupby(key[:3]).diff()
    known = rows.dropna(subset="total_change")
    np.testing.assert_allclose(
        known.median_change + known.rescoring_change, moves[known.index], atol=1e-9
    )
    unchanged = known.query("members_left + members_arrived == 0")
    assert (unchanged.median_change == 0).all()
    # Only Hawaii's senate has been without a party, in 2017 and 2018.
    assert list(rows.index.difference(known.index)) == [
        ("HI", "senate", "republican", year) for year in (2017, 2018, 2019)
    ]
    assert "NE" not in rows.index.get_level_values("state")


def test_a_switch_or_a_departure_that_the_sources_take_back_is_not_stated_as_fact(sql):
    how = sql("from seat_changes").set_index(["name", "year", "event"]).how.sort_index()
    assert list(how[["Tricia Cotham"]][:, 2024]) == ["switched party"] * 2
    assert list(how[["Marc Catlin"]][:, 2025]) == ["changed chamber"] * 2
    # The member release has him as a Democrat in 2019 and 2020 alone.
    assert set(how[["Joe Stagni"]].dropna()) == {"relisted"}
    assert list(how[["Don Harmon"]][:, 2020]) == ["unlisted for a year"]


def test_those_who_moved_have_ranges_that_do_not_meet(answer, sql):
    movers = answer("Did those who stayed move?")
    rows = sql(
        """from legislator_voting where state = 'ID' and chamber = 'house'
        and party = 'republican' and party_rank is not null"""
    ).set_index(["year", "name"])
    lower, upper = (
        rows[f"party_rank_{end}_80"] / rows.members_ranked for end in ("lower", "upper")
    )
    apart = (lower[2025] - upper[2021] > 0) | (lower[2021] - upper[2025] > 0)
    assert set(movers.name) == set(apart.index[apart])
    assert movers.stayers_passed.min() < 0 < movers.stayers_passed.max()


def test_texas_party_line_votes_are_no_trend(answer):
    years = answer("How often do the parties vote against each other?").set_index("year")
    texas = years.loc[[2021, 2025]]
    assert texas.party_line_share.tolist() == pytest.approx([0.39, 0.75], abs=0.01)
    assert texas.is_partial.tolist() == [False, True]


def test_every_member_has_a_rank_or_a_reason(answer, rosters):
    members = answer("Where does each member stand?")
    assert sorted(members.district) == sorted(rosters[2025].query("party == 'democratic'").district)
    assert members.party_rank.isna().equals(members.reason.notna())
    ranked = members.dropna(subset="party_rank")
    assert list(ranked.party_rank) == list(ranked.current_score.rank())


def test_colorados_pivots_lie_in_order_and_are_those_of_the_draws(answer, sql):
    value = answer("Where are the majority and the veto pivots?").set_index("quantity").value
    house = "where state = 'CO' and chamber = 'house' and year = 2026"
    medians = sql(f"from party_positions {house}").set_index("party")["median"]
    assert medians["all"] < 0
    assert value.majority_median == medians.democratic
    assert pd.Series(
        [
            *value[["two_thirds_pivot_left", "three_fifths_pivot_left"]],
            medians["all"],
            *value[["three_fifths_pivot_right", "two_thirds_pivot_right"]],
        ]
    ).is_monotonic_increasing
    drawn = value.drop("majority_median")
    assert list(drawn) == pytest.approx(
        list(sql(f"from chamber_draws {house}")[drawn.index].mean())
    )


def test_wyomings_republicans_split_evenly_on_a_third_reading(answer):
    splits = answer("Which bills split the majority?").set_index(["bill", "question"])
    row = splits.loc["HB69", "H 3rd Reading:Passed 34-27-1-0-0"]
    assert list(row[["yeas", "nays", "republican_yeas", "republican_nays"]]) == [34, 27, 26, 25]


def test_those_who_cross_the_aisle_do_so_as_often_as_their_counts_say(answer, sql):
    crossings = answer("Who crosses the aisle, and on what?").groupby("name").size()
    counts = sql(
        """select name, party_line_votes - votes_with_party as times from legislator_voting
        where state = 'NC' and chamber = 'house' and year = 2025 and times > 0"""
    )
    assert crossings.to_dict() == dict(counts.to_numpy())
    assert crossings["Shelly Willingham"] > 20


def test_south_carolinas_freedom_caucus_votes_against_both_parties_and_its_speaker_does_not(answer):
    times = answer("Who votes against both parties?").set_index("name").against_both
    assert 150 < times["Jordan Pace"] < 250
    assert times.filter(like="Murrell Smith").tolist() == [7]


def test_willingham_voted_to_override(answer):
    votes = answer("Who voted to override a veto against their party?")
    assert {"HB193", "HB402", "HB549"} < set(votes.bill[votes.name == "Shelly Willingham"])


def test_the_parties_shares_add_up_and_colorado_has_a_rank_in_every_year(answer):
    shares = answer("Which party has moved more?")
    ranks = answer("How did a chamber rank in an earlier year?")
    assert shares.share_of_change.sum() == pytest.approx(1)
    assert ranks.query("1996 <= year <= 2026")["rank"].between(1, 49).all()
