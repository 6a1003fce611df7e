"""What a build says and how it exits, on a project with our macros and a few small models."""

import errno
import os
import re
import runpy
import shutil
import subprocess
import sys
from types import SimpleNamespace

import duckdb
import pytest
import yaml
from dbt_common.exceptions import DbtRuntimeError

from helpers import ROOT, cli, dbt
from polarization.plugin import Plugin

NOISY = """
import warnings
from polarization.common.errors import InputError
from polarization.notices import warn

def model(dbt, session):
    warnings.resetwarnings()
    for fit in range(2000):
        warn("x.csv was skipped \\x1b[31m")
        warnings.warn(f"fit {fit} did not converge")
        warnings.warn("unclosed file", ResourceWarning)
    if dbt.ref("int_settings").df().random_seed[0]:
        raise InputError("The seed is unlucky.")
    return session.sql("select 1 as one")
"""


@pytest.fixture
def project(tmp_path):
    project = tmp_path / "project"
    shutil.copytree(ROOT / "macros", project / "macros")
    shutil.copy(ROOT / "profiles.yml", project)
    config = yaml.safe_load((ROOT / "dbt_project.yml").read_text())
    del config["seeds"], config["unit_tests"]
    config["models"] = {"+materialized": "table"}
    files = {
        "dbt_project.yml": yaml.safe_dump(config),
        "models/int_settings.sql": next(ROOT.glob("models/**/int_settings.sql")).read_text(),
        "models/build_info.sql": "select 'real' as dataset",
        "models/source_files.sql": "select '' as sha256",
        "models/noisy.py": NOISY,
        "models/blank.sql": "\n",
    }
    for name, text in files.items():
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(text)
    return project


def build(project, *arguments):
    """`polarization build` on the small project, piped."""
    program = (
        "import pathlib, polarization.common.paths as paths; "
        f"paths.project_dir = lambda: pathlib.Path({str(project)!r}); "
        "from polarization.cli import main; main()"
    )
    return subprocess.run(
        [sys.executable, "-c", program, "build", *arguments],
        env={**os.environ, "POLARIZATION_HOME": str(project.parent)},
        capture_output=True,
        text=True,
    )


def test_a_failed_build_is_summed_up_with_each_warning_once_and_no_colour(project, tmp_path):
    result = build(project, "--vars", "{random_seed: 1, nowcast_thru: 2020}")
    assert result.returncode == 1
    lines = result.stdout.splitlines()
    assert lines[0].endswith("Did you mean nowcast_through?")
    assert lines[1].startswith("Warning: x.csv was skipped")
    assert lines[2] == "Warning: UserWarning: fit 0 did not converge"
    assert lines[3].startswith("Failure in model noisy")
    assert lines[5].strip() == "The seed is unlucky."
    assert lines[-2].startswith("Not exported, because 1 step(s) failed, the first being noisy")
    assert lines[-1].startswith("Done. PASS=5 WARN=0 ERROR=1")
    assert len(lines) == 9
    assert re.match("[1-4] of 4: ", result.stderr)
    assert not any(text in result.stdout + result.stderr for text in ("\x1b", "ResourceWarning"))
    assert "Traceback" in (tmp_path / "logs/dbt.log").read_text()
    assert not (tmp_path / "exports").exists()


def test_a_whole_build_that_cannot_export_fails_and_dbts_own_output_can_be_had(project, tmp_path):
    (tmp_path / "exports").write_text("a file, where the folder should be")
    result = build(project, "--log-level=info")
    assert result.returncode == 1
    assert result.stdout.count("OK created") == 4
    assert result.stdout.count("x.csv was skipped") == 1
    assert "Not exported. " in result.stdout
    assert "Not a directory. Any earlier export in exports/real is kept." in result.stdout
    assert "Done. PASS=" in result.stdout.splitlines()[-1]
    assert "\x1b" not in result.stdout
    assert not result.stderr


def test_a_plain_run_is_not_exported(project, tmp_path):
    (project / "tests").mkdir()
    (project / "tests/passes.sql").write_text("select 1 where false")
    assert "not a whole `dbt build`: 1 of 5" in dbt(tmp_path, "run", project=project)
    assert not (tmp_path / "exports").exists()


def test_a_var_of_the_wrong_type_gets_a_clear_error(project, tmp_path):
    output = dbt(tmp_path, "run", project=project, passes=False, random_seed="x")
    assert 'random_seed is "x", but must be a whole number' in output


def test_a_home_that_cannot_be_written_gets_one_sentence(tmp_path, monkeypatch):
    def refuse(**where):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    # The tests may run as root, whom no permission stops.
    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    result = cli(tmp_path, "build")
    assert result.exit_code == 1
    assert result.stderr == (
        f"Error: The build cannot write in {tmp_path} (Read-only file system), so set "
        "POLARIZATION_HOME to a folder where it can.\n"
    )


@pytest.mark.parametrize(
    ("error", "sentence"),
    [
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), "is full"),
        (duckdb.IOException('Could not write file "x": No space left on device'), "is full"),
        (OSError(errno.EROFS, os.strerror(errno.EROFS)), ": Read-only file system."),
        (MemoryError(), "not enough memory"),
        (duckdb.OutOfMemoryException("failed to allocate"), "not enough memory"),
    ],
)
def test_a_failure_of_the_machine_gets_one_sentence(tmp_path, monkeypatch, error, sentence):
    def fail(*arguments):
        raise error

    monkeypatch.setattr("polarization.sources.store.adding.Intake.keep", fail)
    (tmp_path / "own.csv").write_text("state,year,turnout\nOH,2020,1\n")
    result = cli(tmp_path, "add", tmp_path / "own.csv")
    assert result.exit_code == 1
    assert sentence in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("words", "is_lock"),
    [
        ("The process cannot access the file because it is being used by another process.", True),
        (
            'The file "blocks/real.duckdb" exists, but it is not a valid DuckDB database file!',
            False,
        ),
    ],
)
def test_a_lock_is_known_by_its_wording_on_windows(tmp_path, monkeypatch, words, is_lock):
    def fail(*arguments, **options):
        raise duckdb.IOException(words)

    monkeypatch.setattr(duckdb, "connect", fail)
    with pytest.raises(DbtRuntimeError) as raised:
        Plugin.update_connection_config(
            SimpleNamespace(_limits_memory=False),
            SimpleNamespace(path=tmp_path / "real.duckdb"),
            {},
        )
    assert ("is open in another program" in str(raised.value)) == is_lock


def test_make_names_a_platform_on_which_the_pins_cannot_install():
    obstacle = runpy.run_path(ROOT / "python/check_platform.py")["obstacle"]
    assert "this is 3.14" in obstacle((3, 14), "Linux", "x86_64")
    assert "this is 3.10" in obstacle((3, 10), "Linux", "x86_64")
    assert "Intel Mac" in obstacle((3, 12), "Darwin", "x86_64")
    assert obstacle((3, 13), "Darwin", "arm64") is None
