"""The record of votes on the real data, and against a publisher's own files."""

import json
import re
import tarfile

import pytest

from helpers import query
from report_helpers import exported

SIDES = {1: "yea", 2: "nay"}
STATES = ["AZ", "CO", "ID", "MD", "MN", "MT", "NC", "NH", "SC", "WY"]


@pytest.fixture(scope="module")
def sql(real):
    return lambda text: query(exported(real, "real"), text)


@pytest.fixture(scope="module")
def published(data):
    """Open States' sessions since 2025 in ten states, as its archive has them."""
    files = {}
    with tarfile.open(data / "mirror/votes/openstates_2021_2026.tar.gz") as archive:
        for member in archive:
            found = re.search(
                r"state/(\w\w)/(.*202[56].*|57th.*)/(rollcalls|votes)\.json$", member.name
            )
            if found and found[1] in STATES:
                files[found.groups()] = json.load(archive.extractfile(member))
    return files


def test_nearly_every_recent_roll_call_has_a_title_and_every_one_had_dissent(sql):
    rows = sql("from roll_calls where year >= 2023")
    assert rows.title[rows.is_counted].notna().mean() >= 0.93
    assert set(rows.why_not_counted.dropna()) == {"lopsided", "repeat"}
    assert (rows[rows.is_sources_tally][["yeas", "nays"]] > 0).all(axis=None)
    assert not rows.title.str.startswith("TESTING BILL", na=False).any()
    assert rows.url.dropna().str.match("https?://").all()


def test_nobody_has_more_votes_than_their_chamber_took(sql):
    rows = sql(
        """select votes_cast <= roll_calls and own.party_line_votes <= chambers.party_line_votes as fits
        from legislator_voting as own join chamber_voting as chambers using (state, year, chamber)
        where own.party_line_votes is not null"""
    )
    assert rows.fits.all()
    simmons = "name = 'Derrick Simmons' and year = 2025"
    assert list(sql(f"from legislator_voting where {simmons}").party_line_votes) == [37]


def test_key_votes_are_one_to_a_bill_and_are_the_members_own(sql):
    rows = sql(
        """select count(*) as votes, count(distinct (session, coalesce(bill, roll_call_id))) as bills,
            bool_and(key_votes.vote = member_votes.vote and is_counted) as is_own
        from key_votes join roll_calls using (roll_call_id, state, chamber)
        left join member_votes using (roll_call_id, member_id, state, chamber)
        where state in ('NH', 'SC', 'WY') group by state, chamber, term_first_year, member_id"""
    )
    assert (rows.votes == rows.bills).all()
    assert (rows.votes.max(), rows.is_own.all()) == (5, True)


@pytest.mark.parametrize("state", STATES)
def test_the_outermost_members_votes_are_those_in_the_publishers_file(sql, published, state):
    """For the outermost Democrat and Republican of a house, each vote since 2025."""
    rows = sql(
        f"""select list(distinct id) as ids, any_value(name) as name,
            list(distinct (regexp_extract(bill, '[0-9]*$')::integer, voted_on::varchar, question, vote)) as votes
        from (
            from legislator_scores where (state, chamber, year) = ('{state}', 'house', 2026)
                and year(last_vote_on) >= 2025
            qualify row_number() over (partition by party order by rank_from_outside, name) = 1
        ) as members
        join person_ids using (person_id)
        join member_votes using (member_id)
        join roll_calls using (roll_call_id)
        where scheme = 'openstates' and party != 'other' and roll_calls.year >= 2025
            and source_file = 'votes/openstates_2021_2026.tar.gz'
        group by member_id"""
    )
    assert len(rows) == 2
    for member in rows.itertuples():
        surname = member.name.removesuffix(" Jr.").split()[-1]
        theirs = {
            (int(re.findall(r"\d+", bill)[-1]), day, " ".join(question.split()), SIDES.get(code))
            for (own, session, name), voters in published.items()
            if (own, name) == (state, "votes")
            for voter, votes in voters.items()
            if any(id.endswith(voter) for id in member.ids) or re.match(f"name:.*{surname}", voter)
            for index, code in votes
            for bill, _, day, question, *_ in [published[state, session, "rollcalls"][index]]
        }
        assert len(member.votes) > 50
        assert set(map(tuple, member.votes)) <= theirs


def test_a_person_can_be_merged_by_each_kind_of_id(sql):
    ids = sql("from person_ids")
    assert {"openstates", "legiscan", "shor_mccarty_st_id"} < set(ids.scheme)
    assert ids[ids.scheme == "legiscan"].id.is_unique
    sitting = sql("from legislator_scores where year = 2026")
    assert set(zip(sitting.person_id, sitting.openstates_id, strict=True)) <= set(
        zip(ids.person_id, ids.id, strict=True)
    )
