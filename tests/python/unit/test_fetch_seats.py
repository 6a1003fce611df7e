"""`polarization fetch --seats`."""

from datetime import date

import pytest

from helpers import cli, contents
from polarization.reference import seed
from polarization.sources.store.files import stored_files

HEADER = "id,name,current_party,current_district,current_chamber"
TALLIED = int(seed("seat_tally").year.max())


def roster(state):
    lines = []
    for row in seed("seat_tally").query("year == @TALLIED and state == @state").itertuples():
        chamber = "upper" if row.chamber == "senate" else "lower"
        parties = ["Democratic-Farmer-Labor"] * row.democrats + ["Republican"] * row.republicans
        for n, party in enumerate(parties + ["Independent"] * row.others):
            lines.append(f"{state}-{chamber}-{n},Ann Example{n},{party},{n},{chamber}")
    return lines


def served(lines):
    return 200, "\n".join([HEADER, *lines]).encode()


@pytest.fixture
def refresh(server, tmp_path, monkeypatch):
    """Fetches on a given day. Three states stand for the fifty, unless a test puts them back."""
    states = seed("states")
    for state in states.state:
        server.answers[f"/{state.lower()}.csv"] = [lambda _, state=state: served(roster(state))]

    def run(today, *arguments, only=("AK", "AZ", "NE")):
        chosen = states[states.state.isin(only or states.state)]
        monkeypatch.setattr(
            "polarization.sources.store.current_rosters.seed",
            lambda name: chosen if name == "states" else seed(name),
        )
        frozen = type("Frozen", (date,), {"today": staticmethod(lambda: today)})
        monkeypatch.setattr("polarization.cli.fetch.date", frozen)
        return cli(tmp_path, "fetch", "--seats", *arguments, POLARIZATION_ROSTERS_URL=server.url)

    return run


def years(home):
    return {file.year for file in stored_files(home / "data/raw")}


def test_fifty_rosters_become_this_years_seats(refresh, tmp_path):
    assert refresh(date(TALLIED, 3, 1), only=None).exit_code == 0
    files = stored_files(tmp_path / "data/raw")
    alaska = files[0].read().rows.set_index("chamber").loc["house"]
    tally = seed("seat_tally").set_index(["state", "year", "chamber"]).loc["AK", TALLIED, "house"]
    assert len(files) == 50
    assert (alaska.year, alaska.democrats, alaska.others) == (
        TALLIED,
        tally.democrats,
        tally.others,
    )


def test_unchanged_rosters_are_stored_once(refresh):
    assert "Stored" in refresh(date(TALLIED, 10, 31)).stderr
    assert "have not changed" in refresh(date(TALLIED, 10, 31)).stderr


@pytest.mark.parametrize(("month", "day"), [(11, 1), (12, 26), (1, 5), (2, 28)])
def test_a_winter_roster_does_not_replace_known_seats(refresh, server, tmp_path, month, day):
    result = refresh(date(TALLIED, month, day))
    assert "mixes two legislatures" in result.stderr
    assert "--year" in result.stderr
    assert not server.asked
    assert not contents(tmp_path)


@pytest.mark.parametrize("year", [TALLIED, TALLIED + 1])
def test_a_winter_roster_goes_under_the_year_that_the_user_names(refresh, tmp_path, year):
    assert refresh(date(TALLIED, 12, 26), "--year", year).exit_code == 0
    assert years(tmp_path) == {year}


def test_a_winter_roster_fills_a_year_that_has_no_seats_and_says_what_it_is(refresh, tmp_path):
    assert "mixes two legislatures" in refresh(date(TALLIED + 1, 1, 20)).stderr
    assert years(tmp_path) == {TALLIED + 1}
    assert "were kept" in refresh(date(TALLIED + 1, 2, 20)).stderr


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((404, b""), "HTTP 404"),
        ((500, b""), "HTTP 500"),
        ((429, b""), "HTTP 429"),
        ((200, b"<html>"), "az.csv"),
        (served(roster("AZ")[:13]), "13 members"),
        (served(line.replace("Republican", "") for line in roster("AZ")), "blank"),
        (served(roster("AZ") + [f"x{line}" for line in roster("AZ")]), "has 60 seats"),
    ],
    ids=["404", "500", "429", "a page", "short", "no parties", "doubled"],
)
def test_one_bad_roster_stores_none(refresh, server, tmp_path, answer, cause):
    server.answers["/az.csv"] = [answer]
    result = refresh(date(TALLIED, 6, 1))
    assert result.exit_code == 1
    assert "az.csv" in result.stderr
    assert cause in result.stderr
    assert not contents(tmp_path / "data/raw")
