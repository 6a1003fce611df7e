"""Which member a roll call's voter is."""

import pandas as pd
import pytest

from polarization.people.voters import link_voters

CHAMBER = {"member_release": "2023-04", "state": "OH", "chamber": "house"}


def linked(voters, members):
    """A voter is a name, or fields. A member is a name, which is also their id, or fields."""
    voter = {"year": 2024, "publisher": "p", "roll_calls": 100, "votes": 90} | CHAMBER
    voter |= dict.fromkeys(["party", "openstates_id", "member_id"])
    voters = [each if isinstance(each, dict) else {"name": each} for each in voters]
    members = [each if isinstance(each, dict) else {"name": each} for each in members]
    member = {"year": 2024, "party": "democratic", "openstates_id": None} | CHAMBER
    links = link_voters(
        pd.DataFrame(voter | each | {"voter": n} for n, each in enumerate(voters)),
        pd.DataFrame(member | dict.fromkeys(["member_id", "person_id"], each["name"]) | each for each in members),
    )  # fmt: skip
    return links.member_id.fillna("nobody").tolist()


@pytest.mark.parametrize(
    ("voter", "member"),
    [
        ('Smith Jr., Robert Q. "Bud"', "Bud Smith"),
        ("Smith, Robert", "Bob Smith"),
        ("PENA", "Ana Peña"),
        ("Speaker Smith", "Bob Smith"),
        ("SMITH of Bangor", "Bob Smith"),
        ("Smith B.", "Bob Smith"),
        ("Raque Adams", "Julie Adams"),
        ("Ana Lopez-Garcia", "Ana Garcia"),
        ("Johnsen, Mary", "Mary Johnson"),
    ],
)
def test_a_name_as_clerks_write_it_finds_its_member(voter, member):
    assert linked([voter], ["Zed Other", member]) == [member]


def test_a_surname_that_two_members_share_is_no_link_until_one_is_accounted_for():
    smiths = ["Ann Smith", "Bob Smith"]
    assert linked(["Smith"], smiths) == ["nobody"]
    assert linked(["Smith", "Smith, A."], smiths) == ["Bob Smith", "Ann Smith"]
    # With room for both voters' votes, the bare name may be Ann again.
    few = [{"name": "Smith", "votes": 40}, {"name": "Smith, A.", "votes": 40}]
    assert linked(few, smiths) == ["nobody", "Ann Smith"]


def test_a_name_that_votes_more_often_than_the_chamber_is_two_people():
    assert linked([{"name": "Smith", "votes": 130}], ["Ann Smith"]) == ["nobody"]


def test_party_parts_namesakes_but_not_the_two_halves_of_a_switchers_year():
    voter = {"name": "Smith", "party": "republican"}
    assert linked([voter], ["Ann Smith", {"name": "Bob Smith", "party": "republican"}]) == [
        "Bob Smith"
    ]
    switched = {"name": "Ann Smith", "member_id": "Ann Smith-R", "party": "republican"}
    assert linked([voter], ["Ann Smith", switched]) == ["nobody"]


def test_a_successor_who_missed_this_years_roster_is_not_given_to_a_relative():
    voters = [{"name": "Smith, Bob", "votes": 40}, {"name": "Smith, Ann", "votes": 60}]
    assert linked(voters, ["Bob Smith", {"name": "Ann Smith", "year": 2025}]) == [
        "Bob Smith",
        "Ann Smith",
    ]
    assert linked(voters, ["Bob Smith"]) == ["Bob Smith", "nobody"]
    assert linked(["Smith Jr., Bob"], ["Bob Smith Sr."]) == ["nobody"]


def test_an_id_outranks_a_namesake():
    known = {"name": "Smith", "openstates_id": "a", "member_id": "Ann Smith", "votes": 10}
    late = {"name": "Smith", "openstates_id": "b", "votes": 10}
    members = ["Ann Smith", {"name": "Bob Smith", "year": 2025, "openstates_id": "b"}]
    assert linked([known, late], members) == ["Ann Smith", "Bob Smith"]
