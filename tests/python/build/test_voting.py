"""The counts of votes, against a real session worked out here from its publisher's tables."""

import pandas as pd
import pytest

from helpers import query
from polarization.sources.reading import read_file
from polarization.sources.store.files import StoredFile, as_datasets
from polarization.sources.store.pins import pins
from polarization.sources.tabular.context import Context

SESSION = "votes/legiscan/NM/2023-2023_Regular_Session/csv"
NEW_MEXICO = "state = 'NM' and year = 2023 and chamber = 'house'"


@pytest.fixture(scope="module")
def warehouse(real):
    return lambda sql: query(real / "real.duckdb", sql)


@pytest.fixture(scope="module")
def votes(data):
    cast, calls, people = (
        pd.read_csv(data / "mirror" / SESSION / f"{name}.csv")
        for name in ("votes", "rollcalls", "people")
    )
    return cast.merge(calls, on="roll_call_id").merge(people, on="people_id")


def test_the_counts_are_those_of_the_publishers_own_tables(warehouse, votes):
    cast = votes.query("chamber == 'House' and vote <= 2 and yea + nay > 35")
    cast = cast[cast[["yea", "nay"]].min(axis=1) >= 0.025 * (cast.yea + cast.nay)]
    cast = cast.assign(sign=3 - 2 * cast.vote)
    wide = cast.pivot_table("sign", ["date", "roll_call_id"], ["party", "last_name", "people_id"])
    every = wide.fillna(0).droplevel("roll_call_id")
    once = every[~every.reset_index().duplicated().to_numpy()]
    split, split_once = (t[t["D"].sum(axis=1) * t["R"].sum(axis=1) < 0] for t in (every, once))

    [row] = warehouse(f"from chamber_voting where {NEW_MEXICO}").itertuples()
    assert (row.roll_calls, row.party_line_votes) == (len(once), len(split_once))
    assert (row.roll_calls_with_repeats, row.party_line_votes_with_repeats) == (
        len(every),
        len(split),
    )
    assert (f"{row.first_vote_on:%F}", f"{row.last_vote_on:%F}") == (once.index[0], once.index[-1])

    members = warehouse(f"from legislator_voting where {NEW_MEXICO} order by all")
    for letter, party in (("D", "democratic"), ("R", "republican")):
        own = split_once[letter]
        with_party = own.mul(own.sum(axis=1), axis=0) > 0
        built = members[members.party == party]
        assert sorted(zip(built.party_line_votes, built.votes_with_party, strict=True)) == sorted(
            zip((own != 0).sum(), with_party.sum(), strict=True)
        )


def test_a_real_session_written_as_a_plain_table_gives_the_same_roll_calls(data, votes, tmp_path):
    columns = ["chamber", "date", "roll_call_id", "name", "vote_desc", "party"]
    votes[columns].assign(state="NM").to_csv(path := tmp_path / "votes.csv", index=False)
    names = [name for name in pins() if name.startswith(SESSION)]
    [dataset] = as_datasets([StoredFile(name, data / "mirror" / name) for name in names])
    tallies = [
        sorted(
            zip(rows.voted_on, rows.chamber, rows.yeas.map(len), rows.nays.map(len), strict=True)
        )
        for rows in (read_file(path, Context(path.name)).rows, dataset.read().rows)
    ]
    assert tallies[0] == tallies[1]


def test_every_pinned_file_of_votes_is_used(warehouse):
    used = warehouse("select path, publisher from source_files where path like 'votes/%'")
    assert set(used.path) == {name for name in pins() if name.startswith("votes/")}


def test_special_sessions_and_unfinished_years_are_partial_and_unknowns_are_null(warehouse):
    rows = warehouse("from chamber_voting where chamber = 'house' or state = 'NE'")
    rows = rows.set_index(["state", "year"])
    assert rows.is_partial[[("TX", 2023), ("LA", 2024), ("MS", 2025), ("PA", 2026)]].all()
    assert not rows.is_partial[[("CA", 2025), ("NM", 2024), ("AZ", 2014), ("MD", 2025)]].any()
    assert rows.loc["HI"].drop(columns=["chamber", "dataset"]).isna().all(axis=None)
    assert rows.roll_calls["NE", 2025] > 100
    assert rows.party_line_votes["NE"].isna().all()


def test_legislator_voting_has_the_members_of_legislator_scores(warehouse):
    members = "select state, year, chamber, member_id from {} where year >= (select min(year) from roll_calls) order by all"
    voting, scores = (
        warehouse(members.format(t)) for t in ("legislator_voting", "legislator_scores")
    )
    assert voting.equals(scores)
