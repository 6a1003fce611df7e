"""The installed package, from a wheel and from git. `test_compatibility.py` builds with the wheel."""

import shutil
import sys
from pathlib import Path

import pytest
from installing import OFFLINE, Installed, run

from helpers import BIN, ROOT

pytestmark = pytest.mark.release


def test_the_wheel_fetches_adds_and_shows_in_the_folder_where_it_is_run(
    installed, data, real, tmp_path
):
    command, before = installed.commands / "polarization", installed.files()
    # Only to spare the time of reading the publishers' files again.
    shutil.copytree(real / "data/cache", tmp_path / "data/cache")
    optional = shutil.ignore_patterns("members", "rosters", "votes")
    shutil.copytree(data / "mirror", tmp_path / "mirror", ignore=optional)
    run(command, "fetch", "--mirror", "mirror", cwd=tmp_path)
    (tmp_path / "own.csv").write_text("state,year,turnout\nOH,2020,60\n")
    run(command, "add", "own.csv", cwd=tmp_path)
    assert (tmp_path / "data/raw/own/added-001_own.csv").is_file()
    (tmp_path / "exports").symlink_to(real / "exports")
    assert "Ohio Senate" in run(command, "show", "ohio", cwd=tmp_path)
    assert installed.files() == before
    assert list(installed.package.parent.glob("tensorflow*.dist-info"))


def test_an_install_from_git_has_the_same_files_as_the_wheel(installed, tmp_path):
    into = "--python", sys.executable, "--target", tmp_path, "--no-deps"
    run(BIN / "uv", "pip", "install", *into, *OFFLINE, f"git+{ROOT.as_uri()}")
    ours = Installed(tmp_path / "bin", tmp_path / "polarization").files().keys()
    tracked = run("git", "ls-files", "macros", "models", "seeds", "tests/generic", "tests/singular")
    assert {Path("project", name) for name in ["dbt_project.yml", *tracked.split()]} <= ours
    assert ours == installed.files().keys()
    assert (tmp_path / "bin/polarization").is_file()
