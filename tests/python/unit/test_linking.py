"""Names, and the rules that say when two listings are one person. Every name is invented."""

import pandas as pd
import pytest

from polarization.common import names
from polarization.people.identity import count_names, identify

SEAT = ["chamber", "district", "party"]
HERE = ("house", "1", "democratic")
ELSEWHERE = ("house", "2", "democratic")
SENATE = ("senate", "7", "democratic")
SWITCHED = ("house", "1", "republican")


def member(name, years=(2019, 2020), seat=HERE, record="1", career=None):
    return [(record, career, name, year, *seat) for year in years]


def listed(name, years=(2020,), seat=HERE, id_="a", others=None, since=None):
    return [(id_, name, None, others, since, year, *seat) for year in years]


def run(members, rosters, rulings=()):
    place = {"member_release": "2023-04", "state": "OH"}
    roster_columns = ["roster_id", "name", "family_name", "other_names", "since", "year"]
    members = pd.DataFrame(members, columns=["record_id", "career_id", "name", "year", *SEAT])
    return identify(
        members.assign(**place),
        pd.DataFrame(rosters, columns=[*roster_columns, *SEAT]).assign(**place),
        pd.DataFrame(rulings, columns=["openstates_id", "record_id", "precedence"]).assign(**place),
        count_names(members.drop_duplicates("record_id").assign(**place)),
    )


def matches(*inputs):
    links = run(*inputs)["links"]
    links = links[links.status == "linked"]
    return dict(zip(links.roster_id, links.person_id, strict=True))


@pytest.mark.parametrize(
    ("text", "family", "expected"),
    [
        ("Zorp Jr, Alba Q", "", (("zorp",), ("alba", "q"), (), "jr")),
        ("Zorp, Jr., Alba", "", (("zorp",), ("alba",), (), "jr")),
        ('Alba Q. "Bee" Zorp, III', "", (("zorp",), ("alba", "q"), ("bee",), "iii")),
        ('Zorp, Alba \\Bee\\"', "", (("zorp",), ("alba",), ("bee",), "")),
        ("Álba van der Zorp, M.D.", "", (("van", "der", "zorp"), ("alba",), (), "")),
        ("Alba Quux Zorp", "Quux Zorp", (("quux", "zorp"), ("alba",), (), "")),
        ("Alba O'Zorp", "Jr.", (("ozorp",), ("alba",), (), "")),
        ("Zorp, M.D.", "", (("zorp",), ("m", "d"), (), "")),
        ("VAN ZORP", "", (("van", "zorp"), (), (), "")),
        ("", "", ((), (), (), "")),
    ],
)
def test_a_name_is_taken_apart(text, family, expected):
    assert names.parse(text, family) == names.Name(*expected)


@pytest.mark.parametrize(
    ("known", "roster"),
    [
        ("Zorple, Robert", listed("Bob Zorple", [2021])),
        ("Zorple, Jose", listed("José Zórple", [2021])),
        ("Zo\ufffd\ufffdple, Alba", listed("Alba Zoñple")),
        ("Zorple, Alba", listed("Alba Zorple-Quux", [2023], ELSEWHERE)),
        ("De La Zorple, Alba", listed("Alba DeLaZorple", [2021])),
        ("Zorple, Alba", listed("Alba Quux")),
        ("Zorple, Alba", listed("Alba Quux", [2023], SENATE, others="Alba Zorple")),
        ("Zorple Jr, Mark", listed("Mark Zorple, Jr.", [2021])),
        ("Zorple, Mark", listed("Mark Zorple III")),
        ("Zorple, J. Mark", listed("Mark Zorple", [2021], SENATE)),
        ("Zorple, Charles", listed("Skeeter Zorple")),
        ("Zorple, Alba", listed("Alba Zorple", [2035], SENATE)),
        ("Zorple, Alba", listed("Alba Zorple", [2021], SWITCHED)),
        ("ZORPLE", listed("Alba Zorple")),
        ("Zorple, Van", listed("Van Zorple", [2021])),
        ("Zorple, J", listed("J Zorple", [2021])),
        ("Zorple, J. Mark", listed("Jud Mark Zorple", [2025], SENATE)),
        ("Zorple, Alba Beth", listed("Alba Elizabeth Zorple", [2021])),
    ],
)
def test_one_person_is_linked(known, roster):
    assert matches(member(known), roster) == {"a": "OH-1"}


@pytest.mark.parametrize(
    ("known", "roster", "reason"),
    [
        ("Zorple, Mark", listed("Alba Zorple", [2021]), "relative"),
        ("Zorple, Mark", listed("Mary Zorple", since="2020-03-01"), "relative"),
        ("Zorple, Paul", listed("Paula Zorple", [2021]), "relative"),
        ("Zorple, Mark Owen", listed("Owen Zorple", [2021]), "relative"),
        ("Zorple Sr, Mark", listed("Mark Zorple Jr.", [2021]), "suffixes"),
        ("Zorple Sr, Robert", listed("Bob Zorple Jr.", [2021], others="Robert Zorple"), "suffixes"),
        ("Zorple, Mark A", listed("Mark B. Zorple", [2021]), "middle names"),
        ("Zorple, Mark", listed("Mark Zorple Jr.", [2023]), "child"),
        ("Zorple, Mark", listed("Mark Zorple Jr.", [2021], since="2021-01-04"), "child"),
        ("Zorple, Robert", listed("Bob Zorple", [2035], SENATE), "too long"),
        ("Zorple, Robert", listed("Bob Zorple", [2023], SWITCHED), "another party"),
        ("Zorple, Alba", listed("Alba Zorpla", [2023], ELSEWHERE), "similar surname"),
        ("Zorple, Alba", listed("Alba Quux", [2021]), "no similar name"),
        ("Zorple, Mark", listed("Mary Zorple", [2023], SENATE, others="M. Zorple"), "no similar"),
    ],
)
def test_a_doubtful_link_is_no_link(known, roster, reason):
    [link] = run(member(known), roster)["links"].itertuples()
    assert link.status != "linked"
    assert reason in link.reason
    assert link.person_id != "OH-1"


def test_a_common_surname_shortens_the_absence_allowed():
    crowd = [row for n in range(2, 12) for row in member("Zorple, Ned", [1995], record=str(n))]
    returning = listed("Alba Zorple", [2035], SENATE)
    assert matches(member("Zorple, Alba") + crowd, returning) == {}
    switcher = listed("Alba Zorple", [2021], SWITCHED)
    assert matches(member("Zorple, Alba") + crowd, switcher) == {"a": "OH-1"}


def test_namesakes_are_told_apart_by_seat_or_not_linked():
    two = member("Zorple, Alba") + member("Zorple, Alba", seat=ELSEWHERE, record="2")
    both = listed("Alba Zorple", seat=ELSEWHERE) + listed("Alba Zorple", id_="b")
    assert matches(two, both) == {"a": "OH-2", "b": "OH-1"}
    [link] = run(two, listed("Alba Zorple", [2023], SENATE))["links"].itertuples()
    assert (link.status, link.reason) == ("doubtful", "another person fits as well")


def test_a_member_is_never_two_people_at_once():
    rosters = listed("Alba Zorple", [2020, 2021]) + listed("Alba Zorple", [2021], SENATE, "b")
    assert matches(member("Zorple, Alba"), rosters) == {"a": "OH-1"}


def test_a_new_id_continues_a_career_and_a_handed_on_id_does_not():
    moved = listed("Alba Zorple", [2021, 2022]) + listed("Alba Zorple", [2023], SENATE, "b")
    assert run([], moved)["links"].person_id.nunique() == 1
    father = listed("Mark Zorple", [2020, 2021])
    renamed = listed("Skeeter Zorple", [2022], since="2019-01-07")
    son = listed("Owen Zorple", [2022], others="Mark Zorple", since="2022-01-03")
    stranger = listed("Alba Quux", [2022])
    for later, statuses in [(renamed, []), (son, ["doubtful"]), (stranger, ["new"])]:
        links = run(member("Zorple, Mark"), father + later)["links"]
        assert list(links.status) == ["linked", *statuses]


@pytest.mark.parametrize(
    ("career", "name", "people"),
    [("u", "Zorple, Al", 1), (None, "Zorple, Alba", 1), ("u", "Quux, Ned", 2)],
)
def test_a_switchers_two_rows_are_one_person_if_the_names_agree(career, name, people):
    rows = member("Zorple, Alba", [2018], career=career) + member(
        name, [2019], SWITCHED, "2", career
    )
    assert run(rows, [])["records"].person_id.nunique() == people


def test_house_rows_with_senators_names_are_linked_by_seat_and_never_to_the_senator():
    senators = ["Alba Zorple", "Ned Quux", "Ida Blarg", "Otto Frob"]
    members, rosters = [], []
    for n, name in enumerate(senators):
        for chamber in ("house", "senate"):
            seat = (chamber, str(n), "democratic")
            members += member(", ".join(name.split()[::-1]), seat=seat, record=f"{chamber}{n}")
    rosters += listed("Una Plugh", seat=("house", "0", "democratic"))
    rosters += listed("Ned Quux", [2023], ("house", "1", "democratic"), "b")
    assert matches(members, rosters) == {"a": "OH-house0", "b": "OH-senate1"}
    shown = run(members, rosters)["records"].set_index("record_id").name
    assert list(shown[["house0", "house2"]]) == ["Una Plugh", "Member for house district 2"]


def test_an_overrule_makes_breaks_and_outranks_a_link(caplog):
    members = member("Zorple, Alba")
    rosters = listed("Alba Zorple") + listed("Ned Quux", seat=SENATE, id_="b")
    assert matches(members, rosters, [("a", None, 2)]) == {}
    assert matches(members, rosters, [("b", "1", 2)]) == {"b": "OH-1"}
    assert matches(members, rosters, [("b", "1", 2), ("b", None, 3)]) == {"a": "OH-1"}
    assert not caplog.text
    assert matches(members, rosters, [("a", "1", 2), ("b", "1", 3)]) == {"b": "OH-1"}
    assert "the correction for a was left aside" in caplog.text


def test_the_trial_without_seats_counts_a_false_link():
    members = member("Zorple, Alba") + member("Quux, Charles", seat=ELSEWHERE, record="2")
    rosters = listed("Alba Zorple", seat=SENATE) + listed("Skeeter Quux", seat=ELSEWHERE, id_="b")
    trials = run(members, rosters)["trials"]
    assert list(trials.is_linked) == [True, True]
    assert list(trials.is_linked_without_seats) == [True, False]
    assert list(trials.does_seat_agree.dropna()) == [False]


SEATED = listed("Alba Zorple", [2020, 2021])


@pytest.mark.parametrize(
    ("rosters", "is_one"),
    [
        (SEATED + listed("Alba Zorple", [2021, 2022], SENATE, "b"), True),
        # The old id goes on, in the seat that the new one had for a year.
        (SEATED + listed("Alba Zorple", [2022], ELSEWHERE) + listed("Alba Zorple", [2021], ELSEWHERE, "b"), True),
        (SEATED + listed("Alba Zorple", [2022]) + listed("Alba Zorple", [2021, 2022], SENATE, "b"), False),
        (SEATED + listed("Alba Zorple", [2021, 2022], ELSEWHERE, "b"), False),
        (SEATED + listed("Alba Zorple Jr.", [2021, 2022], SENATE, "b"), False),
        (SEATED + listed("Alba Zorple", [2021, 2022], ("senate", "7", "republican"), "b"), False),
        (SEATED + listed("Alba Zorple", [2021, 2022], SENATE, "b", since="2020-03-01"), False),
    ],
)  # fmt: skip
def test_a_member_listed_twice_is_one_person_if_the_next_roster_shows_it(rosters, is_one):
    assert matches(member("Zorple, Alba"), rosters) == {"a": "OH-1"} | (
        {"b": "OH-1"} if is_one else {}
    )


def test_a_later_rosters_fuller_name_joins_the_two_halves_of_a_career():
    rosters = SEATED + listed("Alba Quux", [2022], id_="b")
    assert matches(member("Zorple, Alba"), rosters) == {"a": "OH-1"}
    rosters += listed("Alba Zorple Quux", [2023], id_="c", others="Alba Quux")
    assert matches(member("Zorple, Alba"), rosters) == dict.fromkeys("abc", "OH-1")


@pytest.mark.parametrize(
    ("known", "name", "since", "is_linked"),
    [
        ("Zorple", "Alba Zorple", "1995-01-11", True),
        ("Zorple, Robert", "Bob Zorple", "1980-01-11", True),
        ("Zorple", "Alba Zorple", "1980-01-11", False),
        ("Zorple, Robert", "Bob Zorple", "2023-01-11", False),
        ("Zorple Sr, Robert", "Bob Zorple Jr.", "1995-01-11", False),
        ("Quux, Alba", "Alba Zorple", "1995-01-11", False),
    ],
)
def test_a_rosters_start_date_proves_a_return(known, name, since, is_linked):
    returning = listed(name, [2023], SENATE, since=since)
    assert bool(matches(member(known, [1996, 1998]), returning)) == is_linked


def test_a_start_date_handed_on_with_the_seat_proves_nothing():
    assert not matches(member("Zorple, Mark"), listed("Alba Zorple", [2021], since="2019-01-07"))


def test_a_rare_first_name_sets_a_common_surname_apart():
    census = names.Census({"zorple": 6001}, {"ned": 6000, "xeb": 1})
    assert census.is_common(names.parse("Ned Zorple"))
    assert not census.is_common(names.parse("Xeb Zorple"))


def test_a_member_with_no_years_is_linked_only_on_a_start_date():
    undated = member("Zorple, Alba", [1992], (None, None, "democratic"))
    assert matches(undated, listed("Alba Zorple", [2023], since="1974-01-29")) == {"a": "OH-1"}
    assert not matches(undated, listed("Alba Zorple", [2023]))


def test_names_lose_control_and_direction_characters():
    found = run(member("Qu\u202eux,\x1b Ned"), listed("Al\x00ba\t\u2066Zorple\u200f", [2021]))
    assert [*found["records"].name, *found["links"].roster_name] == ["Ned Quux", "Alba Zorple"]
