"""A home that the released version filled and built, built again with this version."""

import json
import os
import pkgutil
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pandas as pd
import pytest
import yaml

from helpers import ROOT, build, cli, contents, query
from polarization.cli import main

pytestmark = pytest.mark.release
RELEASED = "7aa02b9"
VARS = ["--vars", "{nowcast_through: 2026, repeated_splits: 2}"]
MINE = {"real/notes.md": "mine", "real/charts/ohio.svg": "mine", "real.old/backup.csv": "mine"}


def files_to_add(folder, data):
    """Those that we still read, none of which bears on the estimates, and those that we refuse."""
    seats = "state,year,house_democrats,house_republicans\n"
    roster = "id,name,current_party,current_district,current_chamber\n" + "".join(
        f"ocd-person/{n},Member {n},Democratic,{n},{'lower' if n % 2 else 'upper'}\n"
        for n in range(1, 14)
    )
    texts = {
        "turnout.csv": "State;2015;2016\nOhio;41,5;64,2\nIowa;40,1;69,0\n",
        "widgets.csv": "state,widgets\nOH,7\nIA,8\n",
        "next_year.csv": seats + "OH,2027,35,64\n",
        "too_many.csv": seats + "OH,2024,205,200\n",
        "oh.csv": roster,
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    release = pd.read_stata(data / "mirror/shor_mccarty/2025-01.dta")
    release[release.st == "OH"].to_csv(folder / "ohio_2026-06.csv", index=False)
    read = [["turnout.csv"], ["widgets.csv", "--year", "2016"], ["next_year.csv"]]
    return read, [["too_many.csv"], ["oh.csv", "--year", "2026"], ["ohio_2026-06.csv"]]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The released commit's code, and a way to run it in this environment."""
    code = tmp_path_factory.mktemp("released")
    archive = subprocess.run(["git", "archive", "-o", code / "code.zip", RELEASED], cwd=ROOT)
    assert archive.returncode == 0, "This test needs the git history: run `git fetch --unshallow`."
    shutil.unpack_archive(code / "code.zip", code)

    def run(*arguments, home=code, program="main()"):
        result = subprocess.run(
            [sys.executable, "-c", f"from polarization.cli import main; {program}", *arguments],
            cwd=home,
            env={**os.environ, "POLARIZATION_HOME": str(home), "PYTHONPATH": str(code / "python")},
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, (result.stdout + result.stderr)[-5000:]
        return result.stdout

    assert run(program="import polarization; print(polarization.__file__)").startswith(str(code))
    return SimpleNamespace(code=code, run=run)


@pytest.fixture(scope="module")
def upgrade(data, released, tmp_path_factory):
    home, work = tmp_path_factory.mktemp("upgraded"), tmp_path_factory.mktemp("work")
    raw = home / "data/raw"
    released.run("fetch", "--mirror", data / "mirror", home=home)
    assert len(contents(raw)) == 35
    released.run("build", "--select", "+chamber_polarization", *VARS, home=home)
    estimates = query(home / "real.duckdb", "from chamber_polarization order by all")

    stored = []
    for group in files_to_add(work, data):
        before = set(contents(raw))
        for name, *options in group:
            released.run("add", work / name, *options, home=home)
        stored.append({path.as_posix() for path in set(contents(raw)) - before})
    released.run("build", *VARS, home=home)
    shutil.copytree(home / "exports/real", work / "export")
    shutil.copy(home / "real.duckdb", work)

    (raw / "seats/notes.txt").write_text("Ask about Maine.")
    for name, text in MINE.items():
        (home / "exports" / name).parent.mkdir(exist_ok=True)
        (home / "exports" / name).write_text(text)
    inputs = contents(raw)
    return SimpleNamespace(
        output=build(home, *VARS).stdout,
        home=home,
        inputs=inputs,
        estimates=estimates,
        refused=stored[1] | {"seats/notes.txt"},
        old=work / "export",
        new=home / "exports/real",
        old_warehouse=work / "real.duckdb",
    )


def columns(database):
    rows = query(database, "from duckdb_columns() where schema_name = 'main' and not internal")
    return set(
        zip(rows.table_name, rows.column_index, rows.column_name, rows.data_type, strict=True)
    )


def test_every_released_column_keeps_its_table_position_and_type(upgrade):
    exported = columns(upgrade.old / "polarization.duckdb")
    assert ("states", 5, "dataset", "VARCHAR") in exported
    assert exported - columns(upgrade.new / "polarization.duckdb") == set()
    assert columns(upgrade.old_warehouse) - columns(upgrade.home / "real.duckdb") == set()
    for pattern, read in {"*.csv": pd.read_csv, "*.parquet": pd.read_parquet}.items():
        for path in upgrade.old.glob(pattern):
            names = list(read(path))
            assert list(read(upgrade.new / path.name))[: len(names)] == names, path.name


def test_the_older_files_alone_give_the_released_estimates(upgrade):
    """The released estimates were made before any file was added, so the refused have no effect."""
    names = ", ".join(upgrade.estimates)
    now = query(
        upgrade.new / "polarization.duckdb",
        f"select {names} from chamber_polarization order by all",
    )
    pd.testing.assert_frame_equal(now, upgrade.estimates, rtol=0, atol=1e-9)


def test_every_stored_file_is_still_read_or_is_skipped_with_a_warning(upgrade):
    assert contents(upgrade.home / "data/raw") == upgrade.inputs
    read = json.loads((upgrade.new / "manifest.json").read_text())["inputs"]
    # A file of seats is still an input when only its impossible rows are skipped.
    assert {path.as_posix() for path in upgrade.inputs} - set(read) <= upgrade.refused
    warnings = [line for line in upgrade.output.splitlines() if line.startswith("Warning")]
    for name in upgrade.refused:
        assert sum(name in warning for warning in warnings) == 1, name
    own = (
        "from feature_values where source_file like '%added%' and method = 'published' order by all"
    )
    then, now = (query(e / "polarization.duckdb", own) for e in (upgrade.old, upgrade.new))
    assert set(then.feature) == {"turnout", "widgets"}
    pd.testing.assert_frame_equal(now[list(then)], then)


def test_the_released_export_is_replaced_and_the_users_files_stay(upgrade):
    assert query(upgrade.new / "polarization.duckdb", "from build_info").version[0] != "0.1.0"
    assert not list(upgrade.new.glob("kept-*"))
    assert {name: (upgrade.home / "exports" / name).read_text() for name in MINE} == MINE


def test_show_and_predict_read_a_released_export(upgrade, tmp_path):
    shutil.copytree(upgrade.old, tmp_path / "exports/real")
    assert "Ohio" in cli(tmp_path, "show", "ohio").stdout
    panel = query(upgrade.old / "polarization.duckdb", "from state_year_panel where year = 2016")
    panel.to_csv(tmp_path / "rows.csv", index=False)
    assert cli(tmp_path, "predict", tmp_path / "rows.csv").stdout.count("OH,2016") == 6


def test_every_released_command_flag_var_and_import_is_still_there(released):
    flags = "{(n, o) for n, c in main.commands.items() for p in c.params for o in p.opts}"
    then = json.loads(released.run(program=f"import json; print(json.dumps(list({flags})))"))
    now = {(n, o) for n, c in main.commands.items() for p in c.params for o in p.opts}
    assert ["fetch", "--mirror"] in then
    assert set(map(tuple, then)) <= now
    old, new = (yaml.safe_load((r / "dbt_project.yml").read_text()) for r in (released.code, ROOT))
    assert old["vars"].items() <= new["vars"].items()
    for name in ("plugin:Plugin", "sample:write", "study.network:keras_model"):
        assert callable(pkgutil.resolve_name(f"polarization.{name}"))
