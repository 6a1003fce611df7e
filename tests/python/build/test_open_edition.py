"""The open edition, from one build in a home that also holds every file that it may not use."""

import json
import shutil

import pytest
from bs4 import BeautifulSoup

from adding import add
from helpers import ONE_THREAD, YEAR, build, cli, hurried, query, with_few_votes
from polarization.cli.repeating import repeating
from polarization.sources.checks import SCHEMAS
from polarization.sources.store.loading import Sources

CLOSED = {
    "climate/ycom_2010_2023.xlsx",
    "elections/president_2024.csv",
    "religion/gallup_2012.rda",
    "religion/gallup_2017.csv",
    "seats/composition_1934_2021.csv",
    "shootings/gun_violence_archive.csv",
    "shor_mccarty/2018-07.dta",
    "shor_mccarty/2025-01.dta",
    "votes/scraped_CA_2025.tar.gz",
    "votes/scraped_NY_2025.tar.gz",
    "votes/scraped_TN_2025.tar.gz",
    "votes/scraped_VT_2025-2026.tar.gz",
}
OWN = {
    "seats.csv": "state,year,house_democrats,house_republicans\nOH,2026,40,59\n",
    "turnout.csv": "state,year,turnout\nOH,2020,60\n",
}
FULL_EDITION = ("real.duckdb", "exports/real/report.html")


@pytest.fixture(scope="module")
def home(real, shared_home):
    def fill(home):
        shutil.copytree(real / "data", home / "data", ignore=with_few_votes, dirs_exist_ok=True)
        for name, content in OWN.items():
            assert add(home, name, content).exit_code == 0
        (home / "exports/real").mkdir(parents=True)
        for name in FULL_EDITION:
            (home / name).write_text("as it was")
        project = hurried(home / "project")
        return build(
            home, "--open", *ONE_THREAD, "--vars", f"nowcast_through: {YEAR}", **project
        ).stdout

    return shared_home("open", fill)


def names(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and ".stated." not in path.name)
    return {path.relative_to(folder).as_posix() for path in paths}


def exported(home, sql):
    return query(home / "exports/open/polarization.duckdb", sql)


@pytest.fixture(scope="module")
def excluded(home):
    own = {name for name in names(home / "data/raw") if "/added-" in name}
    assert len(own) == len(OWN)
    return CLOSED | own


def test_it_lists_exactly_the_open_files_and_says_which_of_the_users_it_left_out(home, excluded):
    assert excluded < names(home / "data/raw")
    files = exported(home, "from source_files")
    assert set(files.path) == names(home / "data/raw") - excluded
    assert set(files.terms) == {"public domain", "CC0 1.0", "reportedly CC0 1.0", "CC BY 4.0"}
    assert all(name in (home / "output.txt").read_text() for name in excluded - CLOSED)


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("x")])
def test_every_source_is_the_same_with_the_other_files_deleted_or_damaged(
    home, excluded, tmp_path, spoil
):
    shutil.copytree(home / "data", tmp_path / "data")
    for name in excluded:
        spoil(tmp_path / "data/raw" / name)
    ours, theirs = (Sources(h / "data/raw", print, only_open=True) for h in (home, tmp_path))
    for source in [*SCHEMAS, "files"]:
        one, other = (each.load(source).to_table() for each in (ours, theirs))
        # To Arrow, NaN does not equal itself.
        assert one.equals(other) or one.to_pandas().equals(other.to_pandas()), source


def test_no_other_file_and_no_seed_made_from_one_has_a_row_in_the_warehouse(home, excluded):
    columns = query(
        home / "open.duckdb", "from duckdb_columns() join duckdb_tables() using (table_oid)"
    )
    made_from_closed = {"ref_past_estimates", "ref_paper_figures", "ref_seat_tally"}
    assert not made_from_closed & set(columns.table_name)
    traced = columns[columns.column_name == "source_file"]
    found = query(
        home / "open.duckdb",
        " union ".join(
            f"select unnest(split(source_file, ' + ')) as path from {t.schema_name}.{t.table_name}"
            for t in traced.itertuples()
        ),
    ).path.dropna()
    assert {"shor_mccarty/2023-04.tab", "elections/president_1976_2020.csv"} < set(found)
    assert set(found) <= names(home / "data/raw") - excluded
    revised = "from chamber_polarization where status != 'nowcast' and revision_sd is not null"
    assert exported(home, revised).empty


def test_it_estimates_every_chamber_and_counts_its_seats_from_the_members(home):
    latest = exported(
        home, "from chamber_polarization where year = 2026 and measure = 'party_gap'"
    ).dropna(subset=["value", "lower_80"])
    assert (len(latest), set(latest.release)) == (99, {"2023-04"})
    counts = exported(
        home,
        """select year, count(*) filter (party = 'democratic') = any_value(democrats) as agrees
        from legislator_scores join chamber_composition using (state, year, chamber)
        where state != 'NE' group by state, year, chamber""",
    )
    assert counts.agrees.fillna(False).all()
    assert {2000, 2026} < set(counts.year)
    assert set(exported(home, "from roll_calls").state) == {"AZ"}
    assert "HB" in (home / "exports/open/record-AZ.js").read_text()


def test_it_leaves_out_the_study_and_prints_no_limit_on_its_use(home):
    folder = home / "exports/open"
    assert not {"model_scores.csv", "past_estimates.csv"} & names(folder)
    page = BeautifulSoup((folder / "report.html").read_text(), "html.parser")
    views = [section["id"] for section in page.select("main > section")]
    assert views == ["ranking", "brief", "member", "votes", "vote", "nation", "trust", "sources"]
    assert {link["href"][1:] for link in page.select("a[href^='#']")} <= set(views)
    for text in (page.body.text, (folder / "TERMS.txt").read_text()):
        assert "yes, commercially too" in text
        assert not [word for word in ("non-commercial", "ask first", "NCSL") if word in text]


def test_it_describes_no_test_with_stale_scores_since_it_has_none(home):
    page = BeautifulSoup((home / "exports/open/report.html").read_text(), "html.parser")
    trust = page.select_one("#trust").text
    assert ("plain backtest" in trust, "stale scores" in trust.lower()) == (True, False)


def test_it_leaves_the_full_edition_alone_and_a_repeat_of_it_would_too(home, monkeypatch):
    assert [(home / name).read_text() for name in FULL_EDITION] == ["as it was"] * 2
    manifest = home / "exports/open/manifest.json"
    assert json.loads(manifest.read_text())["edition"] == "open"
    monkeypatch.setenv("POLARIZATION_HOME", str(home))
    with repeating(manifest, "real", [], print) as repeat:
        assert repeat.target == "open"
    assert "Leave out --sample" in cli(home, "build", "--sample", "--like", manifest).stderr
    assert "Leave out --sample or --open" in cli(home, "build", "--sample", "--open").stderr
