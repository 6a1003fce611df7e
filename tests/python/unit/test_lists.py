"""Lists and tables of votes as people write them. Every value in `files/lists/` is invented."""

import csv
import io
from collections import Counter

import pytest

from adding import add, load_source, refusal, stored
from helpers import ROOT, cli, contents

LISTS = ROOT / "tests/python/files/lists"
SENATE = ("--state", "DE", "--chamber", "senate")
WINNERS, SITTING = (*SENATE, "--year", 2023), (*SENATE, "--year", 2022)
WON, SAT = {"democratic": 8, "republican": 13}, {"democratic": 12, "republican": 9}


@pytest.fixture
def home(tmp_path):
    assert cli(tmp_path, "add", LISTS / "base_roster.csv", *SITTING).exit_code == 0
    return tmp_path


def read(home, name, *flags):
    result = cli(home, "add", LISTS / name, *flags, "--dry-run")
    assert result.exit_code == 0, result.stderr
    return list(csv.DictReader(io.StringIO(result.stdout)))


@pytest.mark.parametrize(
    ("name", "flags", "parties"),
    [
        ("two_party_columns.csv", (*WINNERS, "--column", "party=5"), WON),
        ("incumbent_and_winner_party.csv", (*WINNERS, "--column", "party=Winner Party"), WON),
        ("wiki_headers.csv", (*WINNERS, "--column", "name=elected", "--column", "party=5"), WON),
        ("winner_flag.csv", WINNERS, WON),
        ("office_and_votes.csv", ("--state", "DE", "--year", 2023), WON),
        ("joined_headers.csv", (*SITTING, "--column", "first_name=FirstName", "--column", "last_name=LastName"), SAT),
        ("district_footnote.csv", SITTING, SAT),
        ("pipes_with_commas.csv", SITTING, SAT),
        ("party_in_name.csv", SITTING, SAT),
        ("role_column.csv", ("--state", "DE", "--year", 2022), SAT),
        ("chamber_in_district.csv", ("--state", "DE", "--year", 2022), SAT),
        ("office_with_district.csv", ("--year", 2022), SAT),
    ],
)  # fmt: skip
def test_a_list_gives_its_senators(home, name, flags, parties):
    rows = read(home, name, *flags)
    assert Counter(row["party"] for row in rows) == parties
    assert [row["district"] for row in rows] == [str(n) for n in range(1, 22)]
    assert {(row["state"], row["chamber"]) for row in rows} == {("DE", "senate")}
    assert rows[0]["name"] == "Ansa Quillby"
    assert cli(home, "add", LISTS / name, *flags).exit_code == 0
    built = stored(home, "rosters")
    assert Counter(built[built.precedence == built.precedence.max()].party) == parties


def test_two_names_for_one_chamber_are_that_chamber(home):
    assert [row["chamber"] for row in read(home, "slash_chamber.csv", "--year", 2022)] == [
        "house"
    ] * 41


@pytest.mark.parametrize(
    ("name", "flags", "causes"),
    [
        ("two_party_columns.csv", WINNERS, ['"Party" (column 3) and "Party" (column 5)', "party=5"]),
        ("two_party_columns.csv", (*WINNERS, "--column", "party=Party"), ["columns 3 and 5"]),
        ("incumbent_and_winner_party.csv", WINNERS, ['"Party" (column 3) and "Winner Party"']),
        ("wiki_headers.csv", WINNERS, ["District; Incumbent; Party; Elected", "A list of members needs", "--column"]),
        ("joined_headers.csv", SITTING, ["FirstName; LastName", "A list of members needs"]),
        ("winner_flag.csv", (*WINNERS, "--column", "name=Victor"), ['"Victor"', "district; candidate"]),
        ("results_by_county.csv", WINNERS, ["results", "List one winner a seat"]),
        ("surnames_only.csv", SITTING, ["given names or districts"]),
        ("votes_members_across.csv", SENATE, ["a column for each member"]),
    ],
)  # fmt: skip
def test_a_refusal_names_the_true_cause_and_stores_nothing(home, name, flags, causes):
    before = contents(home)
    result = cli(home, "add", LISTS / name, *flags)
    assert result.exit_code == 1
    assert [cause for cause in [name, *causes] if cause not in result.stderr] == []
    assert contents(home) == before


@pytest.mark.parametrize(
    ("name", "flags", "tally"),
    [("votes_x.csv", SENATE, (12, 8)), ("flat_legiscan", ("--state", "DE"), (12, 9))],
)
def test_votes_as_people_save_them(home, name, flags, tally):
    assert "Roll calls gained: 1." in cli(home, "add", LISTS / name, *flags).stderr
    [row] = load_source(home / "data/raw", "roll_calls").to_pylist()
    assert (row["chamber"], len(row["yeas"]), len(row["nays"])) == ("senate", *tally)


def winners():
    return (LISTS / "winner_flag.csv").read_text()


@pytest.mark.parametrize(
    ("won", "lost", "header"),
    [("TRUE", "FALSE", "winner"), ("✓", "", "Elected"), ("Won", "Lost", "Note"), ("", "Defeated", "x")],
)  # fmt: skip
def test_a_loser_is_never_seated(home, won, lost, header):
    text = (
        winners().replace("TRUE", won).replace("winner", header) + f"3,Cleo Vantreck,D,8,{lost}\n"
    )
    assert "marked lost: 1" in add(home, "a.csv", text, *WINNERS).stderr
    names = set(stored(home, "rosters").query("year == 2023").name)
    assert (len(names), "Cleo Vantreck" in names) == (21, False)


@pytest.mark.parametrize(
    "nobody", ["Pending", "Not called", "Too early to call", "TBD", "No winner yet", "Ansa Quillby (lost)"]
)  # fmt: skip
def test_a_placeholder_is_an_open_seat(home, nobody):
    said = add(home, "a.csv", winners().replace("Ansa Quillby", nobody), *WINNERS).stderr
    assert "DE senate, 2023: 7 D, 13 R, 1 open. Before, in 2022: 12 D, 9 R." in said


def test_one_word_among_whole_names_is_not_taken_for_a_person(home):
    text = winners().replace("Ansa Quillby", "Outstanding")
    assert 'line 2: "Outstanding" is not a whole name' in refusal(home, "a.csv", text, *WINNERS)


def test_a_column_of_incumbents_marks_nobody_as_lost(home):
    text = winners().replace("winner", "incumbent").replace("9003,TRUE", "9003,FALSE")
    assert "8 D, 13 R." in add(home, "a.csv", text, *WINNERS).stderr


def test_two_columns_that_agree_need_no_word(home):
    text = "".join(f"{line},{line.split(',')[2]}\n" for line in winners().splitlines())
    assert "8 D, 13 R." in add(home, "a.csv", text, *WINNERS).stderr


def test_column_settles_a_table_of_any_kind_for_the_build_too(home):
    text = "Title\nWhere,Cycle,Year,kites\nOhio,2016,1,7\n"
    flags = "--column", "state=Where", "--column", "year=Cycle"
    assert add(home, "a.csv", text, *flags).exit_code == 0
    assert stored(home, "own_features").iloc[:, :4].to_numpy().tolist() == [
        ["OH", 2016, "kites", 7]
    ]
    votes = (LISTS / "votes_x.csv").read_text().replace("roll_call,name,vote", "No.,Senator,How")
    flags = (f"--column={pair}" for pair in ("roll_call=No.", "name=Senator", "vote=How"))
    assert "Roll calls gained: 1." in add(home, "b.csv", votes, *SENATE, *flags).stderr


@pytest.mark.parametrize("name", ["René Évora", "Rene\u0301 E\u0301vora"])
def test_an_accent_beside_the_space_leaves_a_name_whole(home, name):
    assert (
        "8 D, 13 R." in add(home, "a.csv", winners().replace("Ansa Quillby", name), *WINNERS).stderr
    )


@pytest.mark.parametrize("mark", ["#DIV/0!", "NaN", "n/a"])
def test_a_spreadsheets_error_is_no_district_and_no_roll_call(home, mark):
    members = (LISTS / "base_roster.csv").read_text().replace("\n1,", f"\n{mark},")
    assert "senate,,Ansa Quillby" in add(home, "a.csv", members, *SITTING, "--dry-run").stdout
    votes = f"date,roll_call,name,vote\n2022-03-01,{mark},Ansa Quillby,yea\n"
    assert f'"{mark}" does not name a roll call' in refusal(home, "b.csv", votes, *SENATE)
