"""The door's rules for rosters: say the effect, let less displace nothing, and ask of a surprise."""

import json
import shutil
from datetime import date

import pytest
from test_winners import names, typed

from adding import add, refusal, stored
from helpers import cli, contents
from invented_people import current_roster, legislature, replaced
from polarization.sources.checks import rosters
from polarization.sources.store import reader


def split(state):
    people = legislature(state, 2026)
    return [[p for p in people if p.chamber == chamber] for chamber in ("house", "senate")]


def other_party(person):
    return person.but(party="Republican" if person.party == "Democratic" else "Democratic")


@pytest.fixture
def feed(server, tmp_path, monkeypatch):
    """Fetch these people, as their state's whole roster, on a day."""

    def run(people, today, *flags):
        state = people[0].state
        monkeypatch.setattr("polarization.sources.store.current_rosters.states", lambda: [state])
        server.answers[f"/{state.lower()}.csv"] = [(200, current_roster(people).encode())]
        frozen = type("Frozen", (date,), {"today": staticmethod(lambda: date.fromisoformat(today))})
        monkeypatch.setattr("polarization.cli.fetch.date", frozen)
        result = cli(tmp_path, "fetch", "--seats", *flags, POLARIZATION_ROSTERS_URL=server.url)
        assert result.exit_code == 0, result.stderr
        return result.stderr

    return run


def seated(home, year, chamber):
    rows = stored(home, "rosters").query("year == @year and chamber == @chamber")
    return sorted(rows.name[rows.precedence == rows.precedence.max()])


def test_winners_stand_until_the_feed_has_them(feed, tmp_path):
    house, senate = split("OH")
    feed(house + senate, "2026-06-01")
    elected = replaced(senate, "senate", 4, step=2)
    assert add(tmp_path, "winners.csv", typed(elected[::2])).exit_code == 0
    house = replaced(house, "house", 25)
    half = elected[:4] + senate[4:]
    for today, theirs in {"2026-12-20": senate, "2027-01-02": half}.items():
        assert "Your list of the OH senate for 2027 stands" in feed(house + theirs, today)
        assert seated(tmp_path, 2027, "senate") == names(elected)
    assert seated(tmp_path, 2027, "house") == names(house)
    feed(house + elected, "2027-01-09")
    assert "superseded added   member_list" in cli(tmp_path, "files").stdout
    assert not stored(tmp_path, "seats").is_user_supplied.any()


def test_a_correction_stands_until_its_own_chamber_changes(feed, tmp_path):
    house, senate = split("VA")
    feed(house + senate, "2026-06-01")
    corrected = replaced(senate, "senate", 1)
    assert add(tmp_path, "fix.csv", typed(corrected, 2026)).exit_code == 0
    house = replaced(house, "house", 1)
    for today in ("2026-06-02", "2027-01-05"):
        feed(house + senate, today)
        assert seated(tmp_path, int(today[:4]), "senate") == names(corrected)
    later = [*senate[:-1], senate[-1].but(given="Ansa", family="Quillby")]
    assert "shows a later change, and so replaces your list" in feed(house + later, "2027-02-01")
    assert seated(tmp_path, 2027, "senate") == names(later)


def test_a_list_that_came_before_any_feed_is_not_undone_by_the_first(feed, tmp_path):
    house, senate = split("VA")
    corrected = replaced(senate, "senate", 1)
    add(tmp_path, "fix.csv", typed(corrected, 2026))
    for today in ("2026-06-01", "2026-06-02"):
        feed(house + senate, today)
        assert seated(tmp_path, 2026, "senate") == names(corrected)
    feed(house + senate[:-1], "2026-06-03")
    assert seated(tmp_path, 2026, "senate") == names(senate[:-1])


def test_a_short_feed_displaces_no_fuller_roster_but_a_vacancy_passes(feed, tmp_path):
    house, senate = split("NJ")
    feed(house + senate, "2026-06-01")
    said = feed(senate[:-1] + house[:-11], "2026-06-02")
    assert "Warning: nj.csv is kept back in part: it gives 69 of the 80 seats" in said
    assert "NJ senate, 2026: 20 D, 19 R, 1 open." in said
    assert [len(seated(tmp_path, 2026, of)) for of in ("house", "senate")] == [80, 39]


def test_a_dry_fetch_says_the_same_and_leaves_no_trace(feed, tmp_path):
    house, senate = split("NJ")
    feed(house + senate, "2026-06-01")
    before, changed = contents(tmp_path), replaced(house, "house", 1) + senate
    dry = feed(changed, "2026-06-02", "--dry-run")
    assert contents(tmp_path) == before
    assert dry.replace("Would store", "Stored") == feed(changed, "2026-06-02")


def test_two_people_in_one_seat_leave_it_with_its_holder(feed, tmp_path):
    house, senate = split("OH")
    feed(house + senate, "2026-06-01")
    rival = house[4].but(given="Ansa", family="Quillby")
    assert "Warning: the OH house has one member" in feed([rival, *house, *senate], "2026-06-02")
    assert seated(tmp_path, 2026, "house") == names(house)


def test_a_two_year_senate_with_two_newcomers_is_new_beside_a_new_house(feed, tmp_path):
    house, senate = split("CT")
    feed(house + senate, "2024-05-01")
    house, senate = replaced(house, "house", 21), replaced(senate, "senate", 2)
    feed(house + senate, "2025-01-15")
    assert seated(tmp_path, 2025, "senate") == names(senate)


def test_many_switches_are_refused_by_name_and_a_few_are_named(feed, tmp_path):
    house, senate = split("MI")
    feed(house + senate, "2026-06-01")
    shifted = [*map(other_party, house[:24]), *house[24:]]
    said = refusal(tmp_path, "a.csv", typed(shifted, 2026))
    assert "24 members of the MI house would change party" in said
    assert all(name in said for name in names(house[:24]))
    said = add(tmp_path, "b.csv", typed([other_party(house[0]), *house[1:]], 2026)).stderr
    assert f"Changing party (1): {names(house[:1])[0]} (D to R)." in said
    assert add(tmp_path, "a.csv", typed(shifted, 2026), "--confirm", "switches").exit_code == 0
    shutil.rmtree(tmp_path / "data/cache")
    assert stored(tmp_path, "rosters").source_file.iloc[-1].endswith("_a.csv")


def test_an_earlier_elections_winners_are_refused_and_one_return_among_newcomers_is_named(feed, tmp_path):  # fmt: skip
    house, senate = split("OH")
    feed(house + senate, "2023-05-01")
    since = replaced(senate, "senate", 2, step=2)
    assert add(tmp_path, "now.csv", typed(since, 2026), "--all-reelected").exit_code == 0
    assert "2 of the 2 who would come" in refusal(tmp_path, "a.csv", typed(senate[::2]))
    won = [senate[0], *replaced(since, "senate", 4, step=2)[2::2]]
    said = add(tmp_path, "a.csv", typed([senate[0], since[2], *won[2:]])).stderr
    assert f"Coming back (1): {names(senate[:1])[0]} (D, 1)." in said


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        (lambda senate: senate[:19], "districts 1 to 19 look like a list that is cut off"),
        (lambda senate: senate[::2], "the even districts were up in 2026"),
        (lambda senate: senate[:10] + senate[20:29], "the even districts were up in 2026"),
    ],
)
def test_seats_that_are_no_class_are_refused(feed, tmp_path, listed, cause):
    house, senate = split("KY")
    feed(house + senate, "2026-06-01")
    elected = replaced(senate, "senate", 6)
    assert cause in refusal(tmp_path, "a.csv", typed(listed(elected)))
    assert add(tmp_path, "a.csv", typed(elected[1::2])).exit_code == 0


def test_after_the_census_a_staggered_senate_has_no_holdovers(feed, tmp_path):
    house, senate = split("TX")
    feed(house + senate, "2022-05-01")
    won = replaced(senate, "senate", 6)[::2]
    assert "every seat was up" in refusal(tmp_path, "a.csv", typed(won, 2023))


def test_open_seats_must_be_listed_and_can_be_filled_later(feed, tmp_path):
    house, senate = split("PA")
    feed(house + senate, "2026-06-01")
    won = replaced(house, "house", 30)
    undecided = "".join(f"PA,2027,house,{p.district},undecided,\n" for p in won[195:])
    assert "98 D, 97 R, 8 open." in add(tmp_path, "a.csv", typed(won[:195]) + undecided).stderr
    assert "175 of the 203 seats" in refusal(tmp_path, "cut.csv", typed(won[:175]))
    assert "102 D, 101 R." in add(tmp_path, "rest.csv", typed(won[195:])).stderr


def test_a_special_elections_winner_takes_that_seat(feed, tmp_path):
    house, senate = split("VA")
    feed(house + senate, "2026-06-01")
    winner = other_party(house[6]).but(given="Ansa", family="Quillby")
    said = add(tmp_path, "winner.csv", typed([winner], 2026)).stderr
    assert "VA house, 2026: 49 D, 51 R. Before, in 2026: 50 D, 50 R." in said
    assert f"Coming (1): Ansa Quillby (R, 7, replaces {names(house[6:7])[0]})." in said
    assert seated(tmp_path, 2026, "house") == names([*house[:6], winner, *house[7:]])


def test_a_stored_roster_is_read_and_judged_once_however_many_follow(feed, tmp_path, monkeypatch):
    house, senate = split("NV")
    for night in range(1, 9):
        feed([house[0].but(given=f"Night{'abcdefghi'[night]}"), *house[1:], *senate], f"2026-06-0{night}")  # fmt: skip
    judged, opened, take, get = [], [], rosters._Judge.take, reader.Reader.get
    monkeypatch.setattr(rosters._Judge, "take", lambda *a: judged.append(a) or take(*a))
    monkeypatch.setattr(reader.Reader, "get", lambda s, k, p: opened.append((k, p)) or get(s, k, p))
    assert add(tmp_path, "a.csv", typed(replaced(senate, "senate", 1), 2026)).exit_code == 0
    assert len(judged) == 1
    # The last night's, and its own.
    assert len({key for key, part in opened if part == "rosters"}) == 2


def test_a_verdict_is_redone_when_an_earlier_file_goes(feed, tmp_path):
    house, senate = split("OH")
    feed(house + senate, "2026-06-01")
    add(tmp_path, "winners.csv", typed(replaced(senate, "senate", 4, step=2)[::2]))
    before = contents(tmp_path)
    dry = cli(tmp_path, "remove", "oh.csv", "--dry-run").stderr
    assert contents(tmp_path) == before
    assert "winners.csv is then skipped" in dry
    assert cli(tmp_path, "remove", "oh.csv").stderr.startswith(dry)
    assert stored(tmp_path, "rosters").empty
    assert "no stored roster says who holds the others" in cli(tmp_path, "files").stdout


def test_checked_rows_that_the_cache_has_lost_are_made_again(feed, tmp_path):
    house, senate = split("OH")
    feed(house + senate, "2026-06-01")
    add(tmp_path, "winners.csv", typed(replaced(senate, "senate", 4, step=2)[::2]))
    expected = stored(tmp_path, "rosters")
    for entry in tmp_path.glob("data/cache/*.parquet"):
        entry.unlink()
    assert stored(tmp_path, "rosters").equals(expected)
    [record] = (json.loads(p.read_text()) for p in tmp_path.glob("data/cache/*.record.*") if "winners" in p.read_text())  # fmt: skip
    assert record["sha256"] in (tmp_path / "data/raw" / f"{record['file']}.stated.json").read_text()
