"""`polarization show`."""

import re

import duckdb
import pytest

from helpers import YEAR, cli, query
from polarization.report.brief import write_brief
from polarization.report.tables import Tables
from report_helpers import MARKUP, edited, exported

NEW_TABLES = (
    "party_positions",
    "legislator_scores",
    "chamber_changes",
    "chamber_draws",
    "features",
)


@pytest.fixture(scope="module")
def state(sample):
    """A state of the sample that has members."""
    return query(
        exported(sample, "sample"),
        "select min(state) as state from legislator_scores where chamber = 'house'",
    ).state[0]


def test_show_prints_the_pages_sentences(sample):
    shown = cli(sample, "show", "ohio", "--sample").stdout
    with duckdb.connect(exported(sample, "sample"), read_only=True) as export:
        brief = write_brief(Tables(export), "OH", "senate")
    assert len(brief.paragraphs) == 5
    assert all(text in shown for text in brief.paragraphs + brief.cautions)
    assert "…" not in shown


def test_show_marks_the_seats_that_the_user_supplied(sample, tmp_path):
    edited(
        sample,
        "sample",
        tmp_path,
        "update chamber_composition set democrats = 9, republicans = 90, others = 0, is_user_supplied = (state, chamber, year) = ('OH', 'house', 2020)",
    )
    shown = cli(tmp_path, "show", "ohio", "--sample").stdout
    assert re.findall(r"^ (\d{4}) .*9-90-0\*", shown, flags=re.MULTILINE) == ["2020"]
    assert "* Seats supplied by the user." in shown


def test_members_run_left_to_right_and_a_guess_is_never_a_score(sample, state, tmp_path):
    rows = [
        ("Right", 1.5, None, "published"),
        ("Guessed", 0.77, 0.3, "none"),
        (f"{MARKUP}\x1b[2J", -1.25, None, "published"),
        ("Voter", 0.25, 0.1, "votes"),
    ]
    path = edited(sample, "sample", tmp_path, "delete from legislator_scores")
    with duckdb.connect(path) as export:
        export.executemany(
            f"insert into legislator_scores (state, year, chamber, name, score, score_sd, basis) values ('{state}', 2026, 'house', ?, ?, ?, ?)",
            rows,
        )
    shown = cli(tmp_path, "show", state, "--members", "--sample", COLUMNS="200").stdout
    assert "2 have a published score, 1 is scored from votes and 1 has no score" in shown
    assert [
        " ".join(line.split())
        for line in shown.splitlines()
        if line.startswith("  ") and line.strip()
    ][-4:] == [
        f"{MARKUP}�[2J −1.25 published",
        "Voter 0.25 votes, ±0.10",
        "Right 1.50 published",
        "Guessed no score",
    ]


def test_a_state_without_members_says_how_to_get_them(real, tmp_path):
    edited(real, "real", tmp_path, "delete from legislator_scores")
    result = cli(tmp_path, "show", "ohio", "--members")
    assert result.exit_code == 1
    assert "lists no members for Ohio. Run `polarization fetch`" in result.stderr


def test_show_reads_an_export_of_the_first_version(real, tmp_path):
    edited(
        real,
        "real",
        tmp_path,
        *(f"drop table {table}" for table in NEW_TABLES),
        "alter table chamber_polarization drop evidence",
        "alter table chamber_composition drop is_user_supplied",
        "update chamber_composition set source_file = 'seats/added-001_as-is_seats.csv' where year = 2020",
        "update build_info set version = '0.1.0'",
    )
    shown = cli(tmp_path, "show", "ohio").stdout
    for expected in (
        "Since 2022, the last published year, the gap",
        f"In the ten years since {YEAR - 10}, the gap",
        f"known only from {YEAR - 10} to 2022. The Democrats moved more",
        "We cannot tell which party has moved.",
        "The seats for 2020 were supplied by the user.",
    ):
        assert expected in shown
    assert (
        "version 0.1.0, which listed no members"
        in cli(tmp_path, "show", "ohio", "--members").stderr
    )
