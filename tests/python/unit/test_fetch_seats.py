"""`polarization fetch --seats`, through an election and the winter after it."""

from datetime import date

import pytest

from adding import add
from helpers import cli, contents
from invented_people import current_roster, legislature, replaced
from polarization.sources.store.door import Store
from polarization.sources.store.files import stored_files
from polarization.sources.store.reader import Reader

# In November 2026, all of Michigan's seats are up, half of Nevada's senate, and Kansas's house.
SITTING = {state: legislature(state, 2026) for state in ("KS", "MI", "NV")}


@pytest.fixture
def refresh(server, tmp_path, monkeypatch):
    """Fetches on a given day. Three states stand for the fifty."""
    monkeypatch.setattr("polarization.sources.store.current_rosters.states", lambda: list(SITTING))

    def run(today, *arguments, **served):
        for state, answer in (SITTING | served).items():
            server.answers[f"/{state.lower()}.csv"] = [
                answer if isinstance(answer, tuple) else (200, current_roster(answer).encode())
            ]
        frozen = type("Frozen", (date,), {"today": staticmethod(lambda: date.fromisoformat(today))})
        monkeypatch.setattr("polarization.cli.fetch.date", frozen)
        return cli(tmp_path, "fetch", "--seats", *arguments, POLARIZATION_ROSTERS_URL=server.url)

    return run


def chambers(home, year, source="rosters"):
    raw = home / "data/raw"
    rows = Store(stored_files(raw), Reader(raw, may_write=True)).frame(source)
    rows = rows[rows.year == year]
    return sorted(set(rows.state + " " + rows.chamber))


def elected(state, house=0, senate=0):
    return replaced(replaced(SITTING[state], "house", house), "senate", senate)


def test_rosters_become_this_years_members_and_seats_as_of_the_day(refresh, tmp_path):
    assert "Stored the rosters of KS, MI, NV." in refresh("2026-06-09").stderr
    members = Store.of(tmp_path / "data/raw").frame("rosters")
    seats = Store.of(tmp_path / "data/raw").frame("seats").set_index(["state", "chamber"])
    assert len(members) == 165 + 148 + 63
    assert set(members.as_of) == {date(2026, 6, 9)}
    assert list(seats.loc[("NV", "senate"), ["year", "democrats", "republicans"]]) == [2026, 11, 10]


def test_only_a_roster_whose_members_changed_is_stored_again(refresh, tmp_path):
    refresh("2026-06-09")
    new_emails = 200, current_roster(SITTING["KS"]).replace("private@", "other@").encode()
    assert "Rosters that change nothing: 3." in refresh("2026-06-10", KS=new_emails).stderr
    refresh("2026-06-11", NV=elected("NV", house=1))
    names = [file.original_name for file in stored_files(tmp_path / "data/raw")]
    assert names == ["ks.csv", "mi.csv", "nv.csv", "nv.csv"]


def test_a_users_correction_outlasts_a_fetch_that_brings_nothing_new(refresh, tmp_path):
    refresh("2026-06-09")
    assert add(tmp_path, "nv_2026.csv", current_roster(elected("NV", house=1))).exit_code == 0
    assert "Your list of the NV house for 2026 stands" in refresh("2026-06-10").stderr


@pytest.mark.parametrize("today", ["2026-11-20", "2027-01-05", "2027-04-01"])
def test_only_chambers_that_have_turned_over_count_for_the_new_year(refresh, tmp_path, today):
    refresh("2026-06-09")
    result = refresh(today, MI=elected("MI", house=30, senate=2), NV=elected("NV", 9, 1))
    # Nevada's house speaks for its senate, but Michigan's senate had every seat up.
    expected = ["KS senate"] * (today > "2027") + ["MI house", "NV house", "NV senate"]
    assert chambers(tmp_path, 2027) == chambers(tmp_path, 2027, "seats") == expected
    assert "Kept back: The MI senate had an election in 2026, yet 2 of" in result.stderr
    assert result.exit_code == 0
    refresh(today, MI=elected("MI", house=30, senate=12), NV=elected("NV", house=9))
    assert "MI senate" in chambers(tmp_path, 2027)


def test_a_staggered_senate_with_nobody_new_waits_until_may(refresh, tmp_path):
    refresh("2026-06-09")
    refresh("2027-01-05", NV=elected("NV", house=9))
    assert "NV senate" not in chambers(tmp_path, 2027)
    refresh("2027-05-01", NV=elected("NV", house=9))
    assert "NV senate" in chambers(tmp_path, 2027)


def test_a_few_replacements_are_no_election_however_they_arrive(refresh, tmp_path):
    refresh("2026-06-09")
    refresh("2026-12-01", NV=elected("NV", house=2, senate=3), MI=elected("MI", house=5))
    assert chambers(tmp_path, 2027) == []
    # The roster that was kept back is not what the next one is compared with.
    refresh("2026-12-02", MI=elected("MI", house=10))
    assert chambers(tmp_path, 2027) == ["MI house"]


def test_with_nothing_to_compare_a_winter_roster_waits_or_takes_the_year_named(refresh, tmp_path):
    refresh("2027-01-20")
    assert chambers(tmp_path, 2027) == ["KS senate"]
    refresh("2027-01-20", "--year", 2027)
    assert len(chambers(tmp_path, 2027)) == 6


def test_a_named_year_makes_no_legislature_another(refresh, tmp_path):
    refresh("2026-06-09")
    refresh("2026-12-26", "--year", 2027)
    assert chambers(tmp_path, 2027) == ["KS senate"]
    result = refresh("2026-12-26", "--year", 2026, NV=elected("NV", house=9))
    assert "they sit in 2027" in result.stderr


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((404, b""), "HTTP 404"),
        ((200, b"<html>"), "mi.csv"),
        (SITTING["MI"][:13], "13 members"),
        ([p.but(party="") for p in SITTING["MI"]], "blank"),
    ],
    ids=["404", "a page", "short", "no parties"],
)
def test_a_bad_roster_is_named_and_holds_up_no_other(refresh, tmp_path, answer, cause):
    result = refresh("2026-06-09", MI=answer)
    assert result.exit_code == 1
    assert "mi.csv" in result.stderr
    assert cause in result.stderr
    assert chambers(tmp_path, 2026) == ["KS house", "KS senate", "NV house", "NV senate"]


def test_a_server_that_wants_fewer_requests_gets_no_more(refresh, server, tmp_path):
    assert refresh("2026-06-09", KS=(429, b"")).exit_code == 1
    assert "mi.csv" not in str(server.asked)
    assert not contents(tmp_path / "data/raw")
