"""Run the product as a user does, in a folder of its own."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
from click.testing import CliRunner

from forks import run_forked
from polarization.cli import main

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
YEAR = 2027
FEW_STATES = ("AZ", "NE", "OH")
# The tests keep the cores busy as it is, and threads that wait for each other waste a fifth more.
ONE_THREAD = ("--threads", "1")
_UNTRAINED = """
def train(jobs, *settings):
    return [Trained(job.initial, 1, False, np.ones((2, 2), np.float32)) for job in jobs]
"""
_UNTUNED = """
def tune_svm(task):
    return 1.0, 1.0
"""


def dbt_command(home, *arguments, project=ROOT, threads=ONE_THREAD, env=(), **variables):
    """dbt runs in a process of its own, since it keeps the warehouse's lock."""
    settings = {"nowcast_through": YEAR, **variables}
    return {
        "args": [BIN / "dbt", *arguments, *threads, "--vars", str(settings)],
        # With no path of its own in its settings, a copy of a home can use dbt's last parse.
        "cwd": home,
        "text": True,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.STDOUT,
        "env": {
            **os.environ,
            "POLARIZATION_HOME": ".",
            "DBT_PROJECT_DIR": str(project),
            "DBT_PROFILES_DIR": str(project),
            "DBT_TARGET_PATH": str(home / "target"),
            "DBT_LOG_PATH": str(home / "logs"),
            "DBT_USE_COLORS": "false",
            "DBT_LOG_LEVEL_FILE": "info",
            **dict(env),
        },
    }


def dbt(home, *arguments, passes=True, **options):
    command = dbt_command(home, *arguments, **options)
    program = "from dbt.cli.main import cli; cli()"
    result = run_forked(program, command["args"][1:], command["env"], home)
    assert passes in (None, result.returncode == 0), result.stdout[-5000:]
    return result.stdout


def build(home, *arguments, status=0, commands=BIN, **env):
    """`polarization build`, piped, from the home itself."""
    result = subprocess.run(
        [commands / "polarization", "build", *arguments],
        env={**os.environ, "POLARIZATION_HOME": str(home), **env},
        capture_output=True,
        text=True,
    )
    assert result.returncode == status, (result.stdout + result.stderr)[-5000:]
    return result


def cli(home, *arguments, **env):
    environment = {"POLARIZATION_HOME": str(home), **env}
    return CliRunner().invoke(
        main, list(map(str, arguments)), env=environment, catch_exceptions=False
    )


def query(database, sql):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.sql(sql).df()


def code_blocks(page, language):
    """What a page of the docs tells its reader to type."""
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def copy_of(home, tmp_path):
    return Path(shutil.copytree(home, tmp_path / "home"))


def copy_project(folder):
    """Also gives the environment in which the copy is used."""
    for name in ("macros", "models", "python", "seeds", "tests/generic", "tests/singular"):
        shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, folder / name)
    return {"PYTHONPATH": str(folder / "python")}


def hurry_the_study(package):
    """Have a copy of the package tune no SVM, and train no network and so not load TensorFlow."""
    for name, ending in {"trainer.py": _UNTRAINED, "estimators.py": _UNTUNED}.items():
        with (package / "study" / name).open("a") as module:
            module.write(ending)


def hurried(folder):
    """A copy of the project with few members and a late backtest, and the environment for it."""
    environment = copy_project(folder)
    settings = folder / "models/intermediate/people/int_nowcast_settings.sql"
    text, changes = re.subn(r"20\d\d( as first_\w+_origin)", r"2017\1", settings.read_text())
    assert changes == 2
    settings.write_text(text)
    for name in ("stg_member_spells", "stg_rosters"):
        with (folder / f"models/staging/people/{name}.sql").open("a") as model:
            model.write(f"where state in {FEW_STATES}")
    return environment


def with_few_votes(folder, names):
    """For `copytree`: keep a few states' votes, and no copy of the record."""
    if Path(folder).parts[-2:] == ("raw", "votes"):
        return [name for name in names if not re.search("_AZ_|scraped", name)]
    return [name for name in names if re.match(r"record-|roll_calls\.csv", name)]


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def assert_same_tables(folder, other, among="chamber_polarization"):
    """Two exports agree to the last bit, but for when they were built."""
    names = {path.stem for export in (folder, other) for path in export.glob("*.parquet")}
    assert among in names
    for name in names:
        ours, theirs = (
            duckdb.read_parquet(str(export / f"{name}.parquet")).order("all").df()
            for export in (folder, other)
        )
        for column in set(ours) - {"built_at"}:
            pd.testing.assert_series_equal(ours[column], theirs[column], check_exact=True, obj=name)
