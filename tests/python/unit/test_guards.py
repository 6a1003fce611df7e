"""Impossible seats, rosters, releases and returns are refused, or dropped from a stored file."""

import io
from datetime import date

import pandas as pd
import pytest

from adding import add, refusal, release, shown
from polarization.common.reference import seed
from polarization.sources import chambers
from polarization.sources.reading import read_file
from polarization.sources.tabular.context import Context, Stated

SEATS = "state,year,chamber,democrats,republicans,others\n"
IMPOSSIBLE = {
    "OH,2026,house,340,65,0": "405 members are given for the OH house in 2026, which has 99",
    "TX,2026,senate,0,2,": "2 members are given for the TX senate",
    "UT,2099,house,14,61,0": "the year 2099",
    "NE,2026,house,15,33,0": "NE has no house",
    "RI,2010,house,85,15,0": "which has 75",
    "OH,1950,house,400,5,0": "which has about 99",
    "OH,2025,house,4,5,90": "unknown or minor party",
    "OH,2024,house,400,,": "400 members",
}


def roster(house=("Dem.",) * 34 + ("Rep.",) * 65, senate=("Democratic",) * 9 + ("GOP",) * 24):
    members = [(party, "lower") for party in house] + [(party, "upper") for party in senate]
    rows = [
        f"p{at},Name {at},{party},{at},{chamber}\n" for at, (party, chamber) in enumerate(members)
    ]
    return "id,name,current_party,current_district,current_chamber\n" + "".join(rows)


def test_each_impossible_chamber_is_named_with_its_line(tmp_path):
    message = refusal(tmp_path, "a.csv", SEATS + "\n".join(IMPOSSIBLE) + "\n")
    lines = message.splitlines()
    assert len(lines) == len(IMPOSSIBLE)
    for number, (line, cause) in enumerate(zip(lines, IMPOSSIBLE.values(), strict=True), 2):
        assert f"line {number}" in line
        assert cause in line


@pytest.mark.parametrize(
    "row",
    [
        "ME,2026,house,76,73,3",
        "RI,2000,house,85,15,0",
        "AK,2023,house,13,21,",
        "DE,2026,senate,13,5,0",
        "NE,2026,senate,0,0,49",
        "CT,1961,house,118,176,0",
    ],
)
def test_vacancies_extra_members_and_old_sizes_are_possible(tmp_path, row):
    assert sum(shown(tmp_path, "a.csv", SEATS + row + "\n").values()) == sum(
        int(count or 0) for count in row.split(",")[3:]
    )


def test_the_sizes_add_up_to_the_nations_seats_and_fit_our_tally():
    every = [
        (state, chamber)
        for state in seed("states").state
        for chamber in chambers.chambers_of(state)
    ]
    assert len(every) == 99
    assert [sum(chambers.size(*chamber, year) for chamber in every) for year in (2016, 2023)] == [
        7383,
        7386,
    ]
    assert len(chambers.checked_seats(seed("seat_tally"), Context("tally"))) == len(
        seed("seat_tally")
    )


def test_a_repeated_member_counts_once(tmp_path):
    doubled = roster() + roster().partition("\n")[2]
    seats = shown(tmp_path, "oh.csv", doubled, "--year", 2026)
    assert (seats["OH 2026 senate_democrats"], seats["OH 2026 senate_republicans"]) == (9, 24)
    assert (seats["OH 2026 house_democrats"], seats["OH 2026 house_others"]) == (34, 0)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (roster(house=["Democratic"] * 7), "7 members are given for the OH house"),
        (roster(senate=[]), "0 members are given for the OH senate"),
        (roster(senate=[""] * 33), "blank, unknown or minor party"),
        (roster(senate=["Demokrat"] * 9 + ["R"] * 24), "9 of the 33 members"),
        (roster(senate=["Blue"] * 33), "blank, unknown or minor party"),
        (roster() + "p0,Name 0,Republican,0,lower\n", "p0 is listed twice"),
    ],
    ids=range(6),
)
def test_an_impossible_roster_is_refused(tmp_path, content, cause):
    assert cause in refusal(tmp_path, "oh.csv", content, "--year", 2026)


@pytest.mark.parametrize(
    ("name", "added"),
    [
        ("Roster of Ohio 2025.csv", {}),
        ("oh_2026.csv", {"year": 2025}),
        ("tx_2025.csv", {"state": "Ohio"}),
    ],
)
def test_a_rosters_state_and_year_come_from_its_columns_before_its_name(tmp_path, name, added):
    table = pd.read_csv(io.StringIO(roster(senate=["Dems"] * 9 + ["Repub."] * 24))).assign(**added)
    seats = shown(tmp_path, name, table.to_csv(index=False))
    assert (seats["OH 2025 senate_democrats"], seats["OH 2025 senate_republicans"]) == (9, 24)


def test_nebraska_needs_no_parties(tmp_path):
    seats = shown(tmp_path, "ne.csv", roster([], ["Nonpartisan"] * 49), "--year", 2026)
    assert seats["NE 2026 senate_others"] == 49


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (release(keep=lambda state, year: state <= "MO"), "26 of the 50 states"),
        (release(years=[2021, 2022]), "only 2 years"),
        (release(years=range(2000, 2019)), "2 of the years of release 2026-01 (2019; 2020)"),
        (release(keep=lambda state, year: state[0] != "O" or year > 2015), "OH house; OH senate"),
        (release(years=[*range(2000, 2021), 2092]), "the year 2092"),
        (release().replace(",1" * 12, ",1,1,,," + ",1" * 7), "no democratic_median"),
        (release().replace(",1" * 12, "," * 6 + ",1" * 6), "49 of the chambers"),
    ],
    ids=range(7),
)
def test_a_release_with_less_than_the_series_is_refused(tmp_path, content, cause):
    assert add(tmp_path, "2026-01.csv", release()).exit_code == 0
    assert cause in refusal(tmp_path, "2026-06.csv", content)
    assert [path.name for path in (tmp_path / "data/raw/shor_mccarty").glob("*.csv")] == [
        "2026-01.csv"
    ]


def test_a_release_may_withdraw_a_chamber_and_says_so(tmp_path):
    add(tmp_path, "2026-01.csv", release())
    rows = pd.read_csv(io.StringIO(release()))
    rows[["s_distance", "s_diffs"]] = rows[["s_distance", "s_diffs"]].mask(rows.st == "KY")
    result = add(tmp_path, "2026-06.csv", rows.to_csv(index=False))
    assert result.exit_code == 0
    assert "years of: KY senate." in result.stderr
    assert "does not exist: NE house" in result.stderr


def test_an_older_release_may_be_shorter(tmp_path):
    add(tmp_path, "2026-01.csv", release())
    assert add(tmp_path, "2020-01.csv", release(years=range(2000, 2017))).exit_code == 0


SWAPPED = "year,state_po,office,candidate,party,candidatevotes\n" + "".join(
    f"2012,{state},US President,{name},{party},5\n"
    for state in ("OH", "UT", "IA", "ME", "TX", "NE")
    for name, party in zip("BA" if state == "NE" else "AB", ("democrat", "republican"), strict=True)
)


def test_nominees_under_each_others_party_are_refused(tmp_path):
    assert '"b" is a democrat in NE in 2012' in refusal(tmp_path, "a.csv", SWAPPED)


@pytest.mark.parametrize(
    ("content", "kept", "dropped"),
    [
        (
            SEATS + "CA,2026,senate,30,10,0\n" + "\n".join(IMPOSSIBLE) + "\n",
            {"CA"},
            len(IMPOSSIBLE),
        ),
        ("state,year,t\nOhio,2016,55%\nUtah,2016,0.602\nIowa,2016,(1)\n", {"OH"}, 2),
        (SWAPPED, {"OH", "UT", "IA", "ME", "TX"}, 2),
    ],
    ids=["seats", "features", "returns"],
)
def test_a_stored_file_loses_only_its_impossible_rows(tmp_path, content, kept, dropped):
    (tmp_path / "a.csv").write_text(content)
    reading = read_file(tmp_path / "a.csv", Context("a.csv", is_stored=True))
    assert set(reading.rows.state) == kept
    assert len(reading.dropped) == dropped


def test_a_stored_roster_may_lose_every_row(tmp_path):
    table = pd.read_csv(io.StringIO(roster())).assign(id="one")
    table.to_csv(tmp_path / "oh.csv", index=False)
    reading = read_file(tmp_path / "oh.csv", Context("oh.csv", Stated(2026), is_stored=True))
    assert reading.rows.empty
    assert "one is listed twice" in reading.dropped[0]


@pytest.mark.parametrize("ahead", [0, 2])
def test_add_names_the_var_for_rows_past_this_year(tmp_path, ahead):
    year = date.today().year + ahead
    message = add(tmp_path, "a.csv", f"{SEATS}OH,{year},house,34,65,0\n").stderr
    assert (f"nowcast_through: {year}" in message) == bool(ahead)


def test_a_release_on_another_scale_or_from_the_future_is_refused(tmp_path):
    assert add(tmp_path, "2024-01.csv", release()).exit_code == 0
    assert "2.00 times that of release 2024-01" in refusal(tmp_path, "2025-06.csv", release(2))
    assert "another scale" in refusal(tmp_path, "2020-06.csv", release(0.5))
    later = release() + release(2, years=[2021]).partition("\n")[2]
    assert "in 2021 most chambers' distances" in refusal(tmp_path, "2025-06.csv", later)
    assert "a month that has not come" in refusal(tmp_path, "2099-01.csv", release())
    assert add(tmp_path, "2025-06.csv", release(1.1)).exit_code == 0


def test_seats_under_each_others_party_are_refused_and_a_wave_is_not(tmp_path):
    assert "swapped" in refusal(tmp_path, "a.csv", f"{SEATS}UT,2027,house,61,14,0\n")
    assert add(tmp_path, "a.csv", f"{SEATS}UT,2027,house,34,41,0\n").exit_code == 0


def test_a_table_as_printed_loses_its_dot_leaders_and_nebraskas_house(tmp_path):
    table = "state,house,senate\nNebraska ……..…,Unicameral,7\nOhio . . . .,9,4\nUtah…,2,1\n"
    values = shown(tmp_path, "a_2016.csv", table)
    assert (values["NE 2016 senate"], values["OH 2016 house"], len(values)) == (7, 9, 5)
