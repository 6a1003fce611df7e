"""`polarization show`."""

import io
import re

import duckdb
import pandas as pd
import pytest

from helpers import cli, query
from polarization.report.brief import write_brief
from polarization.report.tables import Tables
from polarization.report.words import fixed
from report_helpers import MARKUP, edited, exported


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
    assert len(brief.paragraphs) == 2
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
        ("Right", 1.5, 0.05, "published"),
        ("Guessed", 0.77, 0.3, "none"),
        (f"{MARKUP}\x1b[2J", -1.25, 0.05, "published"),
        ("Voter", 0.25, 0.1, "votes"),
    ]
    path = edited(sample, "sample", tmp_path, "delete from legislator_scores")
    with duckdb.connect(path) as export:
        export.executemany(
            f"insert into legislator_scores (state, year, chamber, name, current_score, current_sd, basis) values ('{state}', 2026, 'house', ?, ?, ?, ?)",
            rows,
        )
    shown = cli(tmp_path, "show", state, "--members", "--sample", COLUMNS="200").stdout
    assert "We can score 3 of the 4 members" in shown
    assert [
        " ".join(line.split())
        for line in shown.splitlines()
        if line.startswith(" ") and line.strip()
    ][-4:] == [
        f"{MARKUP}�[2J −1.25 0.05 – published",
        "Voter 0.25 0.10 – votes",
        "Right 1.50 0.05 – published",
        "Guessed no score",
    ]


def test_a_state_without_members_says_how_to_get_them(real, tmp_path):
    edited(real, "real", tmp_path, "delete from legislator_scores")
    result = cli(tmp_path, "show", "ohio", "--members")
    assert result.exit_code == 1
    assert "lists no members for Ohio. Run `polarization fetch`" in result.stderr


def test_a_member_is_described_from_their_own_rows(real):
    row = query(
        exported(real, "real"),
        """select scores.*, term_first_year, voting.votes_with_party
        from legislator_scores as scores join legislator_voting as voting using (state, year, chamber, member_id)
        where state = 'MI' and basis = 'votes' and voting.party_rank is not null and share_with_party is not null
            and not is_partial
        order by year desc, scores.name limit 1""",
    ).iloc[0]
    shown = cli(real, "show", "michigan", "--member", f"Rep. {row['name'].upper()}").stdout
    for expected in (
        f"{row['name']}, a ",
        f"scores {fixed(row.current_score)} by our estimate (80% range",
        f"rests on {row.roll_calls:,} contested floor votes",
        f"s on {row.votes_with_party:,}.",
        f"Key votes of the term from {row.term_first_year}.",
    ):
        assert expected in shown
    missing = cli(real, "show", "michigan", "--member", "Ulm Xanthorp")
    assert missing.exit_code == 1
    assert 'Nobody who sat in Michigan is called "Ulm Xanthorp"' in missing.stderr


def test_an_earlier_versions_export_asks_for_a_build(sample, tmp_path):
    with duckdb.connect(edited(sample, "sample", tmp_path)) as export:
        export.execute("drop table national_changes")
    result = cli(tmp_path, "show", "ohio", "--sample")
    assert result.exit_code == 1
    assert "run `polarization build --sample` again." in result.stderr


def test_a_former_member_is_found_and_a_year_shows_them_as_then(real):
    now, then = (
        cli(real, "show", "WY", "--member", "Bob Nicholas", *flags).stdout
        for flags in ([], ["--year", "2019"])
    )
    assert ") in 2026, scores" in now
    assert ") in 2019, scores" in then
    assert "2025" not in then.partition("\n\n")[2]
    gone = cli(real, "show", "TX", "--member", "Dade Phelan", "--year", "2010")
    assert "Nobody who sat in Texas in 2010" in gone.stderr
    assert "last listed in 2024" in cli(real, "show", "TX", "--member", "Steve Allison").stdout


def test_a_bill_is_shown_by_its_questions_and_its_sources_tally(real):
    shown = cli(real, "show", "WY", "--bill", "hb 0069", "--year", "2026").stdout
    assert "“H 3rd Reading:Passed 34-27-1-0-0”" in shown
    assert "The source's tally is 34 yea, 27 nay, and it passed." in shown
    assert not re.search("support|oppos", shown)
    assert "We hold no floor vote" in cli(real, "show", "WY", "--bill", "HB9999").stderr


def test_the_matrix_has_each_vote_of_a_term(real):
    result = cli(real, "matrix", "CO", "--chamber", "house", "--year", "2022")
    cells = pd.read_csv(io.StringIO(result.stdout), index_col="member_id").iloc[:, 3:]
    votes = query(
        exported(real, "real"),
        """select member_id, roll_call_id, (vote = 'yea')::double as yea from member_votes
        semi join (from roll_calls where is_counted) using (roll_call_id)
        where state = 'CO' and chamber = 'house' and year in (2021, 2022)""",
    )
    assert cells.stack().dropna().to_dict() == votes.set_index(list(votes)[:2]).yea.to_dict()
    assert len(votes) > 10_000
    assert (
        "We hold no linked"
        in cli(real, "matrix", "HI", "--chamber", "house", "--year", "2025").stderr
    )
