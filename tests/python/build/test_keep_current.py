"""docs/keep-current.md, step by step, on the real data, with one build.

On that night the publishers have a later release, LegiScan a newer session, and Open States is down.
The user has also added seats, and features with awkward names. Only a few states' members and votes
are followed, and an empty mirror keeps it so.
"""

import json
import os
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
import yaml
from test_fetch_votes import KEY, Api

import dataverse
from adding import add
from helpers import (
    BIN,
    FEW_STATES,
    ONE_THREAD,
    ROOT,
    build,
    code_blocks,
    dbt,
    hurried,
    hurry_the_study,
    query,
    with_few_votes,
)

LATER = "2026-06"
NEWCOMERS = ["Ansa Quillby", "Bram Drumholt", "Cato Vexley", "Dova Marrowby"]
AWKWARD = ['Turnout "%"; 2nd', "=<img src=x onerror=alert(1)>'s {{ 7 * 7 }}"]
FRESHNESS, ADD, SHOW = code_blocks("keep-current.md", "sh")


def exported(home, sql):
    return query(home / "exports/real/polarization.duckdb", sql)


def later_release(real):
    """All who sat by 2024, under new ids, with a score made up for each who has none."""
    rows = exported(real, "from legislator_scores where year <= 2024 order by all")
    people = rows.groupby("member_id")[["state", "name", "party", "score"]].last()
    usual = people.groupby(["state", "party"]).score.transform("median").fillna(0)
    noise = np.random.default_rng(0).normal(size=len(people))
    people = people.assign(
        st_id=range(len(people), 0, -1),
        name=people.name.str.replace(
            r"^(.+?) (\S+(?:,? (?:Jr\.?|Sr\.?|I+))?)$", r"\2, \1", regex=True
        ),
        party=people.party.map({"democratic": "D", "republican": "R"}).fillna("X"),
        np_score=(people.score + 0.03 * noise).fillna(usual + 0.3 * noise).round(3),
    )
    sitting = rows[["member_id", "year", "chamber", "district"]].join(people, on="member_id")
    return sitting.rename(columns={"state": "st"})


def winners(real):
    """The Ohio senate's odd districts, in four of which a newcomer has won."""
    seats = exported(
        real,
        """select district::integer as District, name as Name, upper(party[1]) as Party
        from legislator_scores where state = 'OH' and chamber = 'senate' and year = 2026
        and district::integer % 2 = 1 order by 1""",
    )
    seats.loc[: len(NEWCOMERS) - 1, "Name"] = NEWCOMERS
    (example,) = code_blocks("keep-current.md", "csv")
    assert example.split()[0] == ",".join(seats)
    return seats


def add_own_files(home, data):
    release = pd.read_stata(data / "mirror/shor_mccarty/2025-01.dta")
    own = release[["st", "year", "fips", "icpsr"]].set_axis(["state", "year", *AWKWARD], axis=1)
    assert add(home, "own.csv", own.to_csv(index=False)).exit_code == 0
    seats = "state,year,house_democrats,house_republicans\nUT,2020,1,74\n"
    assert add(home, "seats.csv", seats).exit_code == 0


def with_own_features(folder):
    """A hurried project whose study takes those features, and the environment for it."""
    environment = hurried(folder)
    hurry_the_study(folder / "python/polarization")
    project = yaml.safe_load((folder / "dbt_project.yml").read_text())
    project["vars"] |= {"feature_set": [*AWKWARD, "pct_internet"], "repeated_splits": 2}
    (folder / "dbt_project.yml").write_text(yaml.safe_dump(project))
    return environment


def shell(home, line, **variables):
    """Run a line as a user whose project is `home`."""
    inherited = {name: value for name, value in os.environ.items() if name != "POLARIZATION_HOME"}
    ours = {"HOME": str(home.parent), "PATH": f"{BIN}:{os.environ['PATH']}", **variables}
    result = subprocess.run(
        line, shell=True, cwd=home, env=inherited | ours, capture_output=True, text=True
    )
    assert result.returncode == 0, (result.stdout + result.stderr)[-5000:]
    return result.stdout + result.stderr


@pytest.fixture
def home(data, real, server, shared_home):
    def fill(folder):
        home = shutil.copytree(
            real, folder / "polarization", ignore=with_few_votes, dirs_exist_ok=True
        )
        members = exported(real, f"from legislator_scores where state in {FEW_STATES}")
        members.to_parquet(home / "exports/real/legislator_scores.parquet")
        (folder / "mirror").mkdir(exist_ok=True)
        (home / "data/raw/votes/legiscan_AZ_2025-2025.zip").unlink()
        (home / ".venv").unlink(missing_ok=True)
        (home / ".venv").symlink_to(BIN.parent)
        winners(real).to_csv(home / "winners.csv", index=False)
        (home / "added.txt").write_text(shell(home, ADD))
        add_own_files(home, data)

        sitting = later_release(real)
        tables = dataverse.aggregate_table(sitting), dataverse.member_table(sitting)
        server.listed = [{"name": "The known release", "file_id": dataverse.KNOWN.split("/")[-1]}]
        dataverse.publish(server, "June 2026", *tables)
        legiscan = Api(server, home)
        legiscan.publish(1, "AZ", 2025, 2025)
        session = (data / "mirror/votes/legiscan_AZ_2025-2025.zip").read_bytes()
        legiscan.sessions[1] = (*legiscan.sessions[1][:2], session)
        server.answers["/rosters/ak.csv"] = [(503, b"", {"Retry-After": "3600"})]
        (line,) = code_blocks("keep-current.md", "cron")
        output = shell(
            home,
            line.split(maxsplit=5)[5].replace(" update ", " update --mirror ../mirror "),
            LEGISCAN_API_KEY=KEY,
            POLARIZATION_LEGISCAN_URL=f"{server.url}/",
            POLARIZATION_MEMBERS_URL=server.url + dataverse.KNOWN,
            POLARIZATION_ROSTERS_URL=f"{server.url}/rosters",
            **with_own_features(folder / "project"),
        )
        assert "Not built" not in output, output[-5000:]
        return output

    return shared_home("updated", fill) / "polarization"


def test_the_night_ends_with_what_changed_and_what_failed(home):
    said = (home.parent / "output.txt").read_text()
    assert KEY not in said
    summary = said.partition("Since the last export:")[2]
    assert "Files: 6 new (2 in seats/, 1 in members/," in summary
    assert "Members: 4 arrived and 4 left, in 1 of the chambers." in summary
    assert "OH senate, Ansa Quillby" in summary
    assert f"now extends release {LATER}, not 2025-01" in summary
    assert summary.endswith("what is stored. Failed: the current rosters (Open States).\n")


def test_a_list_of_winners_gives_that_chamber_alone_its_next_year(home, real):
    added = (home / "added.txt").read_text()
    assert all(name in added.partition("Coming (4):")[2] for name in NEWCOMERS)
    members = exported(home, "from legislator_scores where year = 2027")
    assert set(members.state + members.chamber) == {"OHsenate"}
    assert len(members) == 33
    assert members.set_index("name").score[NEWCOMERS].isna().all()
    measured = exported(
        home, "from chamber_polarization where year = 2027 and evidence != 'projection'"
    )
    assert list(measured.state + measured.chamber) == ["OHsenate"] * 2
    assert (measured.lower_80 < measured.upper_80).all()
    gap = measured.set_index("measure").value.party_gap
    assert any("2027" in line and f"{gap:.2f}" in line for line in shell(home, SHOW).splitlines())
    assert NEWCOMERS[0] in (home / "exports/real/report.html").read_text()


def test_the_later_release_replaces_the_series_and_scores_those_who_had_no_score(home, real):
    series = exported(home, "from chamber_polarization")
    assert set(series.release) == {LATER}
    assert series[series.status == "nowcast"].year.min() == 2025
    sitting = "from legislator_scores where year = 2026"
    before, after = (exported(one, sitting) for one in (real, home))
    assert set(after.member_release) == {LATER}
    by_2024 = set(before[before.first_year <= 2024].openstates_id)
    assert (after[after.openstates_id.isin(by_2024)].basis == "published").mean() > 0.95


def test_the_later_release_grades_the_record(home):
    tables = [home / f"data/raw/shor_mccarty/{name}" for name in ("2025-01.dta", f"{LATER}.tab")]
    known, later = (
        table.melt(["st", "year"], ["h_diffs", "s_diffs"])
        .replace({"h_diffs": "house", "s_diffs": "senate"})
        .set_index(["st", "variable", "year"])
        .value
        for table in (pd.read_stata(tables[0]), pd.read_csv(tables[1], sep="\t"))
    )
    record = pd.read_csv(ROOT / "seeds/reference/ref_past_estimates.csv")
    made = record.query("version == '0.1.0' and measure == 'party_gap' and year <= 2024")
    actual = later[list(zip(made.state, made.chamber, made.year, strict=True))].to_numpy()
    origins = [(state, chamber, 2022) for state, chamber in made[["state", "chamber"]].to_numpy()]
    last, change = known[origins].to_numpy(), actual - later[origins].to_numpy()

    first = "where version = '0.1.0' and measure = 'party_gap'"
    rows = exported(home, f"from past_estimates {first}")
    assert list(rows.actual.notna()) == list(rows.year <= 2024)
    (scores,) = exported(home, f"from past_estimate_scores {first}").to_dict("records")
    errors = {
        "rmse": actual - made.value,
        "last_value_rmse": actual - last,
        "change_rmse": last + change - made.value,
        "no_change_rmse": change,
    }
    expected = {name: np.sqrt(np.mean(error**2)) for name, error in errors.items()} | {
        "n": 198,
        "coverage_95": pd.Series(actual, made.index).between(made.lower_95, made.upper_95).mean(),
        "change_coverage_80": pd.Series((last + change).round(9), made.index)
        .between(made.lower_80, made.upper_80)
        .mean(),
    }
    assert {name: scores[name] for name in expected} == pytest.approx(expected)


def test_the_users_own_files_reach_the_tables_and_their_text_stays_text(home):
    for table in ("feature_correlations", "fitted_models"):
        assert set(AWKWARD) < set(exported(home, f"from {table}").feature)
    where = "state = 'UT' and year = 2020 and chamber = 'house'"
    [utah] = exported(home, f"from chamber_composition where {where}").itertuples()
    assert (utah.democrats, utah.source_file) == (1, "seats/added-003_seats.csv")
    folder = home / "exports/real"
    assert f"'{AWKWARD[1]}" in set(pd.read_csv(folder / "feature_correlations.csv").feature)
    page = (folder / "report.html").read_text()
    assert ("&lt;img src=x" in page, "<img src=x" in page) == (True, False)


def test_a_file_that_is_not_pinned_is_credited_by_its_kind(home):
    files = exported(home, "from source_files where url is null and sha256 is not null")
    assert dict(zip(files.path.str.partition("/")[0], files.publisher, strict=True)) == {
        "members": "Boris Shor and Nolan McCarty",
        "shor_mccarty": "Boris Shor and Nolan McCarty",
        "own": "Added by the user",
        "seats": "Added by the user",
        "votes": "LegiScan",
    }
    assert list(files.terms.dropna()) == ["CC BY 4.0"]


def test_freshness_dates_the_evidence_and_one_list_does_not_make_the_rosters_fresh(home, tmp_path):
    (tmp_path / "data").symlink_to(home / "data")
    home = tmp_path
    # Whether these dates pass, and so the exit status, depends on today's.
    output = dbt(home, *FRESHNESS.split()[1:], passes=None)
    results = json.loads((home / "target/sources.json").read_text())["results"]
    dates = {row["unique_id"].rpartition(".")[2]: row["max_loaded_at"][:10] for row in results}
    assert "2025-05-01" < dates.pop("roll_calls") < "2027", output
    assert dates == {
        "shor_mccarty": f"{LATER}-01",
        "member_scores": f"{LATER}-01",
        "rosters": "2026-05-01",
        "presidential_returns": "2024-11-01",
    }


def test_a_mended_roster_reaches_no_backtest_no_study_and_no_other_states_file(home, tmp_path):
    project = {"PYTHONPATH": str(home.parent / "project/python")}
    home = shutil.copytree(home, tmp_path / "home", symlinks=True)
    roster = query(
        home / "real.duckdb",
        """select state, year, openstates_id as id, name, party as current_party,
            chamber as current_chamber, district as current_district
        from staging.stg_rosters where state = 'AZ' and year = 2026 order by all""",
    )
    roster.loc[0, ["id", "name"]] = "ocd-person/invented", "Ivy Invented"
    assert add(home, "az.csv", roster.to_csv(index=False)).exit_code == 0
    folder = home / "exports/real"
    before = {path.name: path.stat().st_mtime_ns for path in folder.iterdir()}

    def models_built(*arguments):
        build(home, *arguments, **project)
        results = json.loads((home / "target/run_results.json").read_text())["results"]
        models = {
            own["unique_id"].split(".")[2]: own
            for own in results
            if own["unique_id"].startswith("model")
        }
        visited = {name for name, own in models.items() if own["timing"]}
        return {name for name in visited if models[name]["message"] != "UNCHANGED"}, visited

    built, visited = models_built()
    assert {"learn_today", "legislator_scores"} < built
    past = "backtest|^nowcast_|int_nowcast_|chamber_model|guess_models|survey|study|_ols|range_cov"
    assert not [name for name in built if re.search(past, name)]
    assert "learn_survey_models" not in visited
    written = {p.name for p in folder.iterdir() if p.stat().st_mtime_ns != before[p.name]}
    assert [name for name in written if name.startswith("record-")] == ["record-AZ.js"]
    assert "nowcast_backtest.csv" not in written
    for name in ("legislator_scores.csv", "record-AZ.js", "report.html"):
        assert "Ivy Invented" in (folder / name).read_text()
    for table in ("legislator_scores", "member_votes"):
        hashed = f"select count(*), sum(hash(state, year, member_id)::hugeint)::varchar as own from {table}"
        assert exported(home, hashed).equals(query(home / "real.duckdb", hashed))
    assert "Nothing has changed" in build(home, **project).stdout

    # With a flag, a build takes nothing on trust, and reads every table to see if it is stale.
    built, visited = models_built(*ONE_THREAD, "--exclude-resource-type", "test")
    assert (built, "learn_survey_models" in visited) == ({"build_info"}, True)
