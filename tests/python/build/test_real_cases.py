"""Files made from the pinned data, as people get them wrong, tried against the real store."""

import shutil

import pytest

from helpers import cli, query
from report_helpers import exported


@pytest.fixture
def tried(real, tmp_path):
    """A dry run's exit code and words. It leaves no trace in the shared home."""

    def run(rows, *flags):
        rows.to_csv(path := tmp_path / "mine.csv", index=False)
        result = cli(real, "add", path, "--dry-run", *flags)
        return result.exit_code, " ".join(result.stderr.split())

    return run


@pytest.fixture
def members(real):
    return lambda state, chamber, year=2026: query(
        real / "real.duckdb",
        f"""select state, chamber, district, name, party from staging.stg_rosters
        where (state, chamber, year) = ('{state}', '{chamber}', {year})
        order by try_cast(district as integer), name""",
    )


@pytest.fixture
def votes(real):
    return lambda state, year: query(
        exported(real, "real"),
        f"""select state, chamber, voted_on as date, dense_rank() over (order by roll_call_id) as roll_call,
            bill, name, party, district, vote
        from roll_calls join member_votes using (roll_call_id, state, chamber, year)
        join legislator_scores using (member_id, state, chamber, year)
        where (state, chamber, year) = ('{state}', 'house', {year}) and is_counted order by all""",
    )


def test_a_party_column_one_row_off_is_refused_by_name(tried, members):
    rows = members("MI", "house")
    code, said = tried(rows.assign(party=rows.party.shift().bfill()), "--year", 2026)
    assert (code, "members of the MI house would change party" in said) == (1, True)
    assert "--confirm switches" in said


def test_an_earlier_elections_winners_are_refused(tried, members):
    code, said = tried(members("OH", "senate", 2023)[::2], "--year", 2027)
    assert (code, "the list of an earlier year" in said) == (1, True), said


def test_the_first_half_of_a_senate_is_no_class(tried, members):
    rows = members("KY", "senate")[:19]
    rows.loc[:3, "name"] = ["Ansa Quillby", "Bram Drumholt", "Cato Vexley", "Dova Marrowby"]
    code, said = tried(rows, "--year", 2027)
    assert (code, "KY senate" in said) == (1, True), said


def test_open_seats_are_counted_and_a_cut_list_is_refused(tried, members):
    rows = members("PA", "house")
    rows.loc[:24, "name"] = [f"Ansa Quill{a}{b}" for a in "bcdfg" for b in "aeiou"]
    code, said = tried(rows[:175], "--year", 2027)
    assert (code, "175 of the 203" in said) == (1, True), said
    rows.loc[30:37, ["name", "party"]] = "undecided", ""
    code, said = tried(rows, "--year", 2027)
    assert (code, f"{203 - len(rows) + 8} open" in said) == (0, True), said


def test_a_special_elections_winner_takes_the_seat(tried, members):
    rows = members("OH", "house")[6:7]
    code, said = tried(rows.assign(name="Ansa Quillby"), "--year", 2026)
    assert (code, rows.name.item() in said, "Ansa Quillby" in said) == (0, True, True), said


def test_picked_votes_and_one_partys_votes_displace_nothing(tried, votes):
    picked = votes("OH", 2025).query("roll_call <= 29")
    assert "Roll calls gained: 0. Already held: 29. It displaces nothing." in tried(picked)[1]
    said = tried(votes("OK", 2026).query("party == 'republican'"))[1]
    assert "Roll calls gained: 0." in said
    assert "better or later copy" not in said


def test_stored_votes_under_the_next_year_are_refused(tried, votes):
    rows = votes("OR", 2025)
    code, said = tried(rows.assign(date=rows.date.map(lambda day: day.replace(year=2026))))
    assert (code, "the same votes under other dates" in said) == (1, True), said


def test_a_release_cannot_be_given_a_month_before_its_years(real, tmp_path):
    path = shutil.copy(real / "data/raw/shor_mccarty/2025-01.dta", tmp_path / "scores.dta")
    result = cli(real, "add", path, "--release", "2020-07", "--dry-run")
    assert (result.exit_code, "2022" in result.stderr) == (1, True), result.stderr
