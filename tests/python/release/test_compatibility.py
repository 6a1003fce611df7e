"""A home that each released version filled and built, opened and built again with this version.

The sample has the same warehouse and export as the real data, and builds in a fraction of the time.
"""

import json
import os
import pkgutil
import re
import shutil
import subprocess
from types import SimpleNamespace

import duckdb
import pandas as pd
import pytest
import yaml

from forks import run_forked
from helpers import (
    ONE_THREAD,
    ROOT,
    assert_same_tables,
    build,
    cli,
    contents,
    hurry_the_study,
    query,
)
from polarization.cli import main
from polarization.export.manifest import read_manifest
from polarization.sources.store.loading import Sources
from polarization.sources.store.pins import pins

pytestmark = pytest.mark.release
RELEASED = {"0.1.0": "7aa02b9", "0.2.0": "d790599", "0.3.0": "63a1c55"}
MINE = {"sample/notes.md": "mine", "sample/charts/ohio.svg": "mine", "sample.old/a.csv": "mine"}
SEATS = "state,year,house_democrats,house_republicans\n"
SOUND = {
    "turnout.csv": "State;2015;2016\nOhio;41,5;64,2\nIowa;40,1;69,0\n",
    "widgets_2016.csv": "state,widgets\nOH,7\nIA,8\n",
    "next_year.csv": SEATS + "OH,2027,35,64\n",
}
# Only version 0.1.0 let these in.
UNSOUND = {
    "too_many.csv": SEATS + "OH,2024,205,200\n",
    "oh_2026.csv": "id,name,current_party,current_district,current_chamber\n"
    + "".join(f"p{n},Member {n},Democratic,{n},{['lower', 'upper'][n % 2]}\n" for n in range(13)),
}
# The old versions' slowest fits are cut short, and their tests left out, which changes no format.
HURRIED = {"FIRST_ORIGIN": 2012, "TREES": 2, "DRAWS": 32}
FLAGS = "[[n, o] for n, c in main.commands.items() for p in c.params for o in p.opts]"


@pytest.fixture(scope="module", params=RELEASED)
def old(request, tmp_path_factory):
    """A released version's code, and a home that it has filled and built."""
    version, code, home = request.param, *map(tmp_path_factory.mktemp, ("code", "home"))
    archive = subprocess.run(
        ["git", "archive", "-o", code / "code.zip", RELEASED[version]], cwd=ROOT
    )
    assert archive.returncode == 0, "This test needs the git history: run `git fetch --unshallow`."
    shutil.unpack_archive(code / "code.zip", code)
    for path in code.glob("python/polarization/*/*.py"):
        constant = rf"(?m)^(_?({'|'.join(HURRIED)})) = \d.*"
        path.write_text(re.sub(constant, lambda m: f"{m[1]} = {HURRIED[m[2]]}", path.read_text()))
    hurry_the_study(code / "python/polarization")
    with (code / "dbt_project.yml").open("a") as project:
        project.write("\ndata_tests: {+enabled: false}\n")
    files = SOUND | (UNSOUND if version == "0.1.0" else {})
    for name, text in files.items():
        (code / name).write_text(text)
    program = f"""if True:
        import json, sys, polarization
        from polarization.cli import main
        assert polarization.__file__.startswith({str(code)!r})
        for name in {list(files)}:
            main(["add", name], standalone_mode=False)
        json.dump({FLAGS}, open("flags.json", "w"))
        main(["build", "--sample", "--vars", "{{nowcast_through: 2026, repeated_splits: 2}}",
              "--exclude-resource-type", "unit_test", "--threads", "1"])"""
    env = {**os.environ, "POLARIZATION_HOME": str(home), "PYTHONPATH": str(code / "python")}
    result = run_forked(program, [], env, code)
    assert result.returncode == 0, result.stdout[-5000:]
    return SimpleNamespace(version=version, code=code, home=home, export=home / "exports/sample")


@pytest.fixture(scope="module")
def upgraded(old, sample, installed, tmp_path_factory):
    """A copy of the old home, built again by this version's wheel."""
    home = shutil.copytree(old.home, tmp_path_factory.mktemp("upgraded") / "Jo's work")
    with duckdb.connect(home / "sample.duckdb") as warehouse:
        # Only to spare the time of fitting, testing and drawing the same rows again, and of making
        # the inner tables that the old warehouse lacks.
        warehouse.execute(f"attach '{sample / 'sample.duckdb'}' as new (read_only)")
        warehouse.execute("create schema if not exists learning")
        spared = warehouse.sql(
            """select format('"{}"."{}"', table_schema, table_name) from information_schema.tables
            where table_schema in ('staging', 'intermediate', 'learning') and table_name != 'built_from'
            group by table_schema, table_name
            having bool_or(table_catalog = 'new') and (count(*) = 1 or table_schema = 'learning')"""
        ).fetchall()
        for (name,) in spared:
            warehouse.execute(f"create or replace table {name} as from new.{name}")
        warehouse.execute(
            """create table intermediate.built_from (work varchar primary key, entry varchar);
            insert into intermediate.built_from from new.intermediate.built_from
            where regexp_matches(work, '^(test|chart)') or list_contains(?, work)""",
            [[name for (name,) in spared]],
        )
    for name, text in MINE.items():
        (home / "exports" / name).parent.mkdir(exist_ok=True)
        (home / "exports" / name).write_text(text)
    with (home / "exports/sample/report.html").open("a") as report:
        report.write("My remark.")
    before = installed.files()
    build(
        home,
        "--like",
        sample / "exports/sample/manifest.json",
        "--exclude-resource-type",
        "unit_test",
        *ONE_THREAD,
        commands=installed.commands,
    )
    assert installed.files() == before
    return home


def test_an_old_home_builds_what_a_new_one_does(upgraded, sample):
    assert_same_tables(upgraded / "exports/sample", sample / "exports/sample")


def columns(database):
    rows = query(database, "from duckdb_columns() where schema_name = 'main' and not internal")
    return set(
        zip(rows.table_name, rows.column_index, rows.column_name, rows.data_type, strict=True)
    )


def test_every_released_column_keeps_its_table_position_and_type(old, upgraded, sample):
    new, exported = upgraded / "exports/sample", columns(old.export / "polarization.duckdb")
    assert ("states", 5, "dataset", "VARCHAR") in exported
    assert exported - columns(new / "polarization.duckdb") == set()
    # `dataset` has joined the warehouse's tables where it stood in the export's.
    stored = [
        {(table, name, kind) for table, _, name, kind in columns(home / "sample.duckdb")}
        for home in (old.home, sample)
    ]
    assert stored[0] - stored[1] == set()
    for path in old.export.glob("*.csv"):
        names = list(pd.read_csv(path, nrows=0))
        assert list(pd.read_csv(new / path.name, nrows=0))[: len(names)] == names, path.name


def test_the_old_export_is_replaced_and_what_the_user_made_or_edited_stays(upgraded):
    (kept,) = (upgraded / "exports/sample").glob("kept-*")
    assert kept.name == "kept-1_report.html"
    assert kept.read_text().endswith("My remark.")
    assert {name: (upgraded / "exports" / name).read_text() for name in MINE} == MINE


def test_every_stored_file_is_still_read_or_is_skipped_with_a_warning(old, tmp_path, monkeypatch):
    raw, said = shutil.copytree(old.home / "data/raw", tmp_path / "data/raw"), []
    # The home has no pinned files. That they are still pinned, the test below shows.
    monkeypatch.setattr("polarization.sources.store.loading.pins", dict)
    sources = Sources(raw, said.append)
    own, seats = (sources.load(name).to_table().to_pandas() for name in ("own_features", "seats"))
    assert sorted(own.query("state == 'OH'")[["feature", "year", "value"]].to_numpy().tolist()) == [
        ["turnout", 2015, 41.5],
        ["turnout", 2016, 64.2],
        ["widgets", 2016, 7],
    ]
    assert seats[["year", "democrats"]].to_numpy().tolist() == [[2027, 35]]
    warned_of = [name for name in SOUND | UNSOUND for warning in said if name in warning]
    assert warned_of == (list(UNSOUND) if old.version == "0.1.0" else [])
    assert contents(raw) == contents(old.home / "data/raw")


def test_every_released_pin_keeps_its_name_and_hash(old):
    then = pd.read_csv(old.code / "seeds/reference/ref_pinned_files.csv")
    assert [pins()[path].sha256 for path in then.path] == list(then.sha256)


def test_an_old_export_still_opens(old, tmp_path):
    panel = query(old.export / "polarization.duckdb", "from state_year_panel where year = 2016")
    panel.to_csv(tmp_path / "rows.csv", index=False)
    assert cli(old.home, "predict", "--sample", tmp_path / "rows.csv").stdout.count("OH,2016") == 6
    shown = cli(old.home, "show", "--sample", "ohio")
    assert (shown.exit_code, "run `polarization build --sample` again" in shown.stderr) == (1, True)
    if old.version != "0.1.0":
        assert read_manifest(old.export / "manifest.json").version == old.version


def test_every_released_command_flag_var_and_import_is_still_there(old):
    then = json.loads((old.code / "flags.json").read_text())
    now = [[n, o] for n, c in main.commands.items() for p in c.params for o in p.opts]
    assert ["fetch", "--mirror"] in then
    assert [flag for flag in then if flag not in now] == []
    before, after = (yaml.safe_load((r / "dbt_project.yml").read_text()) for r in (old.code, ROOT))
    assert before["vars"].items() <= after["vars"].items()
    for name in ("plugin:Plugin", "sample:write", "study.network:keras_model"):
        assert callable(pkgutil.resolve_name(f"polarization.{name}"))
