"""Votes are merged roll call by roll call, so that less never displaces more."""

import numpy as np
import pytest
from test_vote_files import renamed, scraped, unpacked
from test_vote_readers import legiscan

from adding import add, refusal, stored, workbook, zipped
from helpers import cli
from invented_people import current_roster, legislature

EVERYONE = legislature("DE", 2023)
HOUSE = EVERYONE[:41]
HEADER = "state,chamber,date,roll_call,name,vote,bill\n"
# Thirty roll calls, three a day, each with its own split.
SIDES = np.random.default_rng(0).random((30, 41)) < np.linspace(0.2, 0.8, 30)[:, None]


def day(number, year=2023):
    return f"{year}-03-{1 + number // 3:02}"


def published(numbers=range(30), sides=SIDES):
    tables = {
        "people": "people_id,first_name,middle_name,last_name,suffix,nickname,party\n"
        + "".join(f"{n},{p.given},,{p.family},,,{p.party}\n" for n, p in enumerate(HOUSE)),
        "bills": "bill_id,bill_number,title,url,state_link\n"
        + "".join(f"{n},HB{n},Kites {n},https://a.example/{n},javascript:x\n" for n in numbers),
        "rollcalls": "roll_call_id,bill_id,date,chamber,description\n"
        + "".join(f"{n},{n},{day(n)},House,Passage\n" for n in numbers),
        "votes": "roll_call_id,people_id,vote\n"
        + "".join(f"{n},{at},{2 - yea}\n" for n in numbers for at, yea in enumerate(sides[n])),
    }
    return zipped(legiscan("DE", **tables))


def table(numbers, keep=lambda person: True, year=2023, has_bills=False):
    return HEADER + "".join(
        f"DE,house,{day(n, year)},{n % 3},{p.family},{'NY'[int(yea)]},{f'H.B. {n}' * has_bills}\n"
        for n in numbers
        for p, yea in zip(HOUSE, SIDES[n], strict=True)
        if keep(p)
    )


@pytest.fixture
def home(tmp_path):
    assert add(tmp_path, "de_2023.csv", current_roster(EVERYONE)).exit_code == 0
    return tmp_path


def standing(home):
    rows = stored(home, "roll_call_ids").sort_values("precedence")
    return rows.drop_duplicates("roll_call_id", keep="last").set_index("roll_call_id")


@pytest.mark.parametrize("has_bills", [False, True])
def test_a_scorecard_adds_what_we_lack_and_displaces_nothing(home, has_bills):
    add(home, "session.zip", published(range(24)))
    before = standing(home)
    said = add(home, "picked.csv", table(range(0, 24, 2), has_bills=has_bills)).stderr
    assert "Roll calls gained: 0. Already held: 12." in said
    assert "Nothing has changed" in said
    said = add(home, "picked.csv", table([3, 4, 27, 28], has_bills=has_bills)).stderr
    assert "Roll calls gained: 2. Already held: 2." in said
    assert "--whole-session" in said
    after = standing(home)
    assert after.loc[before.index].equals(before)
    assert after.drop(before.index).is_picked.tolist() == [True, True]


def test_a_publishers_copy_takes_a_tables_place_and_keeps_its_ids(home):
    add(home, "picked.csv", table([3, 4]))
    ids = standing(home).index
    assert "gained: 28. Already held: 2" in add(home, "session.zip", published()).stderr
    rows = standing(home)
    assert (len(rows), set(rows.publisher), list(rows.bill[ids])) == (
        30,
        {"legiscan"},
        ["HB3", "HB4"],
    )
    assert "superseded added   vote_table" in cli(home, "files").stdout
    assert "Roll calls lost: 28." in cli(home, "remove", "session.zip").stderr
    assert standing(home).index.equals(ids)


def test_a_table_counts_once_it_is_added_again_as_a_whole_session(home):
    add(home, "a.csv", table(range(6)))
    assert "Stored as" in add(home, "a.csv", table(range(6)), "--whole-session").stderr
    assert standing(home).is_picked.tolist() == [False] * 6


@pytest.mark.parametrize("is_held", [False, True])
def test_one_partys_votes_count_toward_nothing(home, is_held):
    add(home, "session.zip", published(range(30) if is_held else range(3)))
    before = standing(home)
    content = table(range(3, 30), lambda person: person.party == "Democratic")
    said = add(home, "ours.csv", content, "--whole-session").stderr
    assert ("Already held: 27" if is_held else "27 of its 27 roll calls lack a whole party") in said
    assert standing(home).equals(before)


@pytest.mark.parametrize("has_bills", [False, True])
def test_each_bills_table_is_kept_though_they_share_days_and_numbers(home, has_bills):
    first, second = (table(n, has_bills=has_bills) for n in ([0, 3], [1, 4]))
    add(home, "first.csv", first)
    add(home, "second.csv", second.replace(",1,", ",0,"))
    assert len(standing(home)) == 4


def test_stored_votes_under_another_year_are_refused(home):
    add(home, "session.zip", published())
    said = refusal(home, "a.csv", table(range(30), year=2024))
    assert "of 2024 have the tallies of stored ones of 2023" in said
    assert add(home, "a.csv", table(range(30), year=2024), "--confirm", "dates").exit_code == 0


@pytest.mark.parametrize("form", ["folder", "workbook"])
def test_two_tables_in_one_file_are_both_read(home, form):
    parts = {"a": table([0, 3]), "b": table([1, 4])}
    if form == "folder":
        result = cli(home, "add", unpacked(home / "in", {f"{k}.csv": v for k, v in parts.items()}))
    else:
        sheets = {k: [line.split(",") for line in v.splitlines()] for k, v in parts.items()}
        result = add(home, "votes.xlsx", workbook(**sheets))
    assert "Roll calls gained: 4." in result.stderr
    assert not stored(home, "voters").duplicated(["session", "voter"]).any()


def test_a_folder_may_hold_two_publishers_votes_and_says_what_it_passes_over(tmp_path):
    files = renamed(legiscan(), "OH/", "TX/") | scraped() | {"mine.csv": table([0])}
    said = cli(tmp_path, "add", unpacked(tmp_path / "in", files)).stderr
    assert "need adding by themselves: mine.csv" in said
    assert sorted(stored(tmp_path, "roll_calls").state) == ["OH", "TX", "TX"]


def test_committee_votes_are_said_not_to_count(home):
    said = add(home, "a.csv", table(range(6), lambda person: person.district < 10)).stderr
    assert "None of its roll calls will count" in said
    assert "next build uses it" not in said
    assert "skipped    added   vote_table" in cli(home, "files").stdout


def test_a_partial_copy_adds_its_new_roll_calls_and_a_later_one_mends_a_vote(home):
    add(home, "whole.zip", published(range(20)))
    mended = SIDES.copy()
    mended[2, 0] ^= True
    assert "displaces nothing" in add(home, "early.zip", published(range(9), mended)).stderr
    assert "gained: 10. Already held: 2" in add(home, "end.zip", published(range(18, 30))).stderr
    assert "later copy of 1." in add(home, "last.zip", published(range(30), mended)).stderr
    assert set(standing(home).source_file) == {"votes/added-004_last.zip"}


def test_labels_are_kept_and_only_a_web_address_is(home):
    add(home, "session.zip", published([7]))
    row = stored(home, "roll_calls").iloc[0]
    assert list(row[["bill", "title", "question", "url"]]) == ["HB7", "Kites 7", "Passage", "https://a.example/7"]  # fmt: skip


def test_legiscans_own_gaps_pass_with_a_note(home):
    calls = "roll_call_id,date,chamber,yea,nay\n" + "".join(f"{n},{day(n)},House,{42 + n % 2},0\n" for n in range(9))  # fmt: skip
    votes = "roll_call_id,people_id,vote\n" + "".join(f"{n},{at},1\n" for n in range(9) for at in range(41))  # fmt: skip
    people = "people_id,first_name,middle_name,last_name,suffix,nickname,party\n" + "".join(f"{n},A,,{p.family},,,D\n" for n, p in enumerate(HOUSE))  # fmt: skip
    files = legiscan("DE", rollcalls=calls, votes=votes, people=people)
    result = add(home, "a.zip", zipped(files))
    assert (result.exit_code, "counts but does not name: 13." in result.stderr) == (0, True)
