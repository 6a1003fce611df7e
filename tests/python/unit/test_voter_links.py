"""Which member a roll call's voter is."""

import pandas as pd
import pytest

from polarization.people.voters import link_voters

CHAMBER = {"member_release": "2023-04", "state": "OH", "chamber": "house"}


def linked(voters, members):
    """A voter is a name, or fields. A member is a name, which is also their id, or fields."""
    voter = {"year": 2024, "publisher": "p", "roll_calls": 100, "votes": 90} | CHAMBER
    voter |= dict.fromkeys(["party", "district", "openstates_id", "member_id"])
    voter["is_id_elsewhere"] = False
    voters = [each if isinstance(each, dict) else {"name": each} for each in voters]
    members = [each if isinstance(each, dict) else {"name": each} for each in members]
    member = {"year": 2024, "party": "democratic"} | CHAMBER
    member |= dict.fromkeys(["district", "openstates_id", "spellings"])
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
        ("AnsaQuillby", "Ansa Quillby"),
        ("McQuillby", "Ansa McQuillby"),
        ("Quillby, Ansa Elizabeth", "Ansa Beth Quillby"),
        ("Quillby-Drumholt", "Ansa Quillby"),
        ("QUILLBY-DRUM", "Ansa Quillby-Drumholt"),
        ("Quillby AB", "Ansa Quillby"),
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


def test_a_surname_under_the_id_of_a_namesake_in_the_other_chamber_is_this_chambers_member():
    own = {"name": "Quillby", "openstates_id": "a", "member_id": "Ansa Quillby", "votes": 1}
    other = {"name": "Quillby, Orin", "openstates_id": "b", "is_id_elsewhere": True}
    assert linked([own, other], ["Ansa Quillby"]) == ["Ansa Quillby"] * 2
    assert linked([own | {"votes": 90}, other], ["Ansa Quillby"]) == ["Ansa Quillby", "nobody"]
    assert linked([own, other | {"is_id_elsewhere": False}], ["Ansa Quillby"])[1] == "nobody"


def test_an_id_that_votes_more_often_than_the_chamber_is_two_people():
    both = {"name": "Quillby", "openstates_id": "a", "member_id": "Ansa Quillby", "votes": 130}
    assert linked([both], ["Ansa Quillby", "Orin Quillby"]) == ["nobody"]


@pytest.mark.parametrize("title", ["Mr. Speaker", "President", "MADAM PRESIDENT"])
def test_the_chair_is_the_one_member_with_no_votes(title):
    members = ["Ansa Quillby", "Orin Drumholt"]
    assert linked([title, "Drumholt"], members) == members
    assert linked([title], members) == ["nobody"]
    # A lieutenant governor who breaks a tie is no member.
    assert linked([{"name": title, "votes": 2}, "Drumholt"], members)[0] == "nobody"
    # A newcomer has no votes because they came after them.
    assert (
        linked([title, "Drumholt"], [*members, {"name": members[1], "year": 2023}])[0] == "nobody"
    )


def test_a_district_parts_namesakes():
    two = [{"name": "Ansa Quillby", "district": "23"}, {"name": "Orin Quillby", "district": "49"}]
    assert linked(["Quillby (49th)", "QUILLBY, 23RD"], two) == ["Orin Quillby", "Ansa Quillby"]
    assert linked([{"name": "Quillby", "district": "49"}], two) == ["Orin Quillby"]
    assert linked(["Quillby (49th)"], two[:1]) == ["nobody"]


def test_a_member_is_found_under_an_earlier_name():
    renamed = {"name": "Ansa Drumholt", "spellings": "quillby , ansa|drumholt , ansa"}
    assert linked(["Quillby, Ansa"], [renamed, "Orin Quillby"]) == ["Ansa Drumholt"]
