"""The installed package, from a wheel and from git."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from helpers import BIN, ONE_THREAD, ROOT, leave_untrained, query

pytestmark = pytest.mark.release
AWKWARD = ['Turnout "%"; 2nd', "=<img src=x onerror=alert(1)>'s {{ 7 * 7 }}"]
OFFLINE = ["--offline", "--cache-dir", ROOT / ".venv/.uv"]


def run(*command, cwd=ROOT):
    ours = ("POLARIZATION_HOME", "PYTHONPATH")
    environment = {name: value for name, value in os.environ.items() if name not in ours}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, (result.stdout + result.stderr)[-5000:]
    return result.stdout


def package_files(package):
    return {
        path: path.stat().st_mtime
        for path in package.rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }


@pytest.fixture(scope="module")
def built(data, real, tmp_path_factory):
    """A build from a wheel, with the user's own features and a release that has one more year."""
    work = tmp_path_factory.mktemp("wheel")
    run(BIN / "uv", "build", "--wheel", "--python", sys.executable, *OFFLINE, "--out-dir", work)
    environment, home = work / "Jo's env", work / "Jo's work"
    run(BIN / "uv", "venv", "--python", sys.executable, environment)
    wanted = *work.glob("*.whl"), "--constraint", "requirements.txt"
    run(BIN / "uv", "pip", "install", "--python", environment, *OFFLINE, *wanted)
    command = environment / "bin/polarization"
    package = next(environment.glob("lib/*/site-packages/polarization"))
    assert list(package.parent.glob("tensorflow*.dist-info"))
    leave_untrained(package)
    before = package_files(package)
    # Only to spare the time of reading the publishers' files again.
    shutil.copytree(real / "data/cache", home / "data/cache")
    # A build must do without these, and they would double its time.
    optional = shutil.ignore_patterns("members", "rosters", "votes")
    mirror = shutil.copytree(data / "mirror", work / "mirror", ignore=optional)
    run(command, "fetch", "--mirror", mirror, cwd=home)

    release = pd.read_stata(data / "mirror/shor_mccarty/2025-01.dta")
    name = work / "shor mccarty 1993-2023 state aggregate data June 2026 release.tab"
    pd.concat([release, release[release.year == 2022].assign(year=2023)]).to_csv(
        name, sep="\t", index=False
    )
    own = {
        "state": release.st,
        "year": release.year,
        AWKWARD[0]: release.fips,
        AWKWARD[1]: release.icpsr,
    }
    pd.DataFrame(own).to_csv(work / "own.csv", index=False)
    (work / "seats.csv").write_text("state,year,house_democrats,house_republicans\nOH,2020,1,98\n")
    for file in (name, work / "own.csv", work / "seats.csv"):
        run(command, "add", file, cwd=home)

    variables = {
        "feature_set": [*AWKWARD, "pct_internet"],
        "repeated_splits": 2,
        "nowcast_through": 2026,
    }
    run(command, "build", *ONE_THREAD, "--vars", pd.Series(variables).to_json(), cwd=home)
    assert package_files(package) == before
    assert "Ohio Senate" in run(command, "show", "ohio", cwd=home)
    return home / "exports/real"


def test_added_files_reach_the_tables(built):
    def sql(text):
        return query(built / "polarization.duckdb", text)

    assert sql("from chamber_polarization where status = 'nowcast'").year.min() == 2024
    assert set(AWKWARD) < set(sql("from feature_correlations").feature) & set(
        sql("from fitted_models").feature
    )
    ohio = sql(
        "from chamber_composition where state = 'OH' and year = 2020 and chamber = 'house'"
    ).iloc[0]
    assert (ohio.democrats, ohio.source_file) == (1, "seats/added-002_seats.csv")
    assert f"'{AWKWARD[1]}" in set(pd.read_csv(built / "feature_correlations.csv").feature)


def test_the_report_keeps_a_users_text_as_text(built):
    page = (built / "report.html").read_text()
    assert "&lt;img src=x" in page
    assert "<img src=x" not in page
    assert len(page.encode()) < 5_000_000


def test_an_install_from_git_has_the_same_files_as_the_wheel(built, tmp_path):
    requirement = f"git+{ROOT.as_uri()}"
    run(
        BIN / "uv",
        "pip",
        "install",
        "--python",
        sys.executable,
        "--target",
        tmp_path,
        "--no-deps",
        *OFFLINE,
        requirement,
    )
    installed = next(built.parents[2].glob("Jo's env/lib/*/site-packages/polarization"))
    ours, theirs = (
        {path.relative_to(package) for path in package_files(package)}
        for package in (tmp_path / "polarization", installed)
    )
    tracked = run("git", "ls-files", "macros", "models", "seeds", "tests/generic", "tests/singular")
    assert {Path("project", name) for name in ["dbt_project.yml", *tracked.split()]} <= ours
    assert ours == theirs
    assert (tmp_path / "bin/polarization").is_file()
