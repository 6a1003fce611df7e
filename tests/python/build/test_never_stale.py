"""Whatever has happened to a home, its next build equals a cold one.

The project has our macros, sources and export, and the few of our models that need no pinned file.
"""

import os
import random
import shutil
import subprocess
import sys
from contextlib import suppress

import duckdb
import pytest
import yaml
from test_door_votes import published, table

from adding import add
from forks import run_forked
from helpers import ROOT, assert_same_tables, cli, query
from invented_people import current_roster, legislature
from polarization.skipping.whole_build import WholeBuild

OURS = (
    "int_settings stg_files stg_own_features stg_roll_call_ids stg_roll_calls int_roll_call_labels"
)
BY_STATE = "{{ config(meta={'by_state': true}) }}"
MODELS = {
    "build_info.sql": "select 'real' as dataset, random_seed from {{ ref('int_settings') }}",
    "source_files.sql": "select path, sha256 from {{ ref('stg_files') }} order by all",
    "scaled.sql": BY_STATE
    + """select state, year, feature, value * 1 + random_seed as value
    from {{ ref('stg_own_features') }}, {{ ref('int_settings') }} order by all""",
    "totals.sql": "select feature, sum(value order by value) * 1 as total from {{ ref('scaled') }} group by all order by all",
    "tallies.sql": BY_STATE
    + """select state, roll_call_id, motion, len(yeas) * 1 as yeas from {{ ref('stg_roll_calls') }}
    join {{ ref('int_roll_call_labels') }} using (state, roll_call_id) order by all""",
    "names.py": """from polarization.people.identity import count_names
from polarization.skipping.fits import fit_once

def model(dbt, session):
    dbt.config(materialized="kept_table", schema="learning")
    return fit_once(count_names, dbt.ref("scaled").select("state as member_release, feature as name"))
""",
    "name_counts.sql": "from {{ ref('names') }} order by all",
    "schema.yml": yaml.safe_dump(
        {
            "models": [
                {"name": "totals", "columns": [{"name": "feature", "data_tests": ["unique"]}]}
            ],
            "exposures": [
                {
                    "name": "exports",
                    "type": "application",
                    "owner": {"name": "us"},
                    "depends_on": [
                        f"ref('{name}')"
                        for name in (
                            "build_info",
                            "source_files",
                            "totals",
                            "tallies",
                            "name_counts",
                        )
                    ],
                }
            ],
        }
    ),
}
PROGRAM = """if True:
    import pathlib, sys, types
    from polarization.common import paths
    paths.project_dir = lambda: pathlib.Path({project!r})
    sys.modules["polarization.warehouse.extras"] = types.SimpleNamespace(write_extras=lambda draft: None)
    from polarization.cli import main
    try:
        main()
    finally:
        print("dbt was imported." * ("dbt" in sys.modules))"""


class World:
    def __init__(self, folder):
        self.project, self.home, self.seed = folder / "project", folder / "home", 0
        for name in ("macros", "seeds/reference"):
            shutil.copytree(ROOT / name, self.project / name)
        shutil.copy(ROOT / "profiles.yml", self.project)
        config = yaml.safe_load((ROOT / "dbt_project.yml").read_text())
        config |= {"seeds": {}, "unit_tests": {}, "seed-paths": ["none"]}
        inner = {"+schema": "inner", "+meta": {"by_state": True}}
        config["models"] = {"+materialized": "kept_table", "polarization": {"inner": inner}}
        (self.project / "dbt_project.yml").write_text(yaml.safe_dump(config))
        (self.project / "models/inner").mkdir(parents=True)
        for name in [*(f"{model}.sql" for model in OURS.split()), "_sources.yml"]:
            shutil.copy(next(ROOT.glob(f"models/**/{name}")), self.project / "models/inner")
        for name, text in MODELS.items():
            (self.project / "models" / name).write_text(text)
        self.home.mkdir()
        assert (
            add(
                self.home, "de.csv", current_roster(legislature("DE", 2023)), "--year", 2023
            ).exit_code
            == 0
        )

    def command(self, *arguments, home=None):
        """A program, its arguments and its environment."""
        return (
            PROGRAM.format(project=str(self.project)),
            ["build", "--vars", f"random_seed: {self.seed}", *arguments],
            {**os.environ, "POLARIZATION_HOME": str(home or self.home)},
        )

    def start(self, *arguments):
        program, words, env = self.command(*arguments)
        piped = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen([sys.executable, "-c", program, *words], env=env, **piped)

    def build(self, *arguments, **where):
        result = run_forked(*self.command(*arguments, **where))
        assert result.returncode == 0, result.stdout
        return result.stdout

    def assert_as_cold(self, cold):
        shutil.copytree(self.home / "data/raw", cold / "data/raw")
        self.build(home=cold)
        ours, theirs = (home / "exports/real" for home in (self.home, cold))
        assert_same_tables(ours, theirs, "totals")
        for path in theirs.glob("*.csv"):
            assert (ours / path.name).read_bytes() == path.read_bytes(), path.name
            rows = [
                query(own / "polarization.duckdb", f"from {path.stem}") for own in (ours, theirs)
            ]
            assert rows[0].equals(rows[1]), path.stem

    def add_features(self, rng):
        rows = "".join(
            f"{state},2020,{rng.random()}\n" for state in rng.sample(["OH", "UT", "IA"], 2)
        )
        name = rng.choice(["kites", "boats"])
        assert add(self.home, f"{name}.csv", f"state,year,{name}\n{rows}").exit_code == 0

    def add_votes(self, rng):
        numbers = sorted(rng.sample(range(30), 12))
        name, content = rng.choice(
            [("de.zip", published(numbers)), ("de.csv", table(numbers, has_bills=True))]
        )
        add(self.home, name, content)

    def remove_a_file(self, rng):
        added = [
            p for p in sorted(self.home.glob("data/raw/[ov]*/added-*")) if ".stated" not in p.name
        ]
        if added:
            assert cli(self.home, "remove", rng.choice(added).name).exit_code == 0

    def edit_a_file(self, rng):
        (self.home / "data/raw/own").mkdir(exist_ok=True)
        (self.home / "data/raw/own/copied.csv").write_text(
            f"state,year,sails\nOH,2019,{rng.random()}\n"
        )

    def change_a_var(self, rng):
        self.seed += 1

    def change_a_model(self, rng):
        name = rng.choice(["scaled.sql", "totals.sql", "tallies.sql"])
        (self.project / "models" / name).write_text(
            MODELS[name].replace("* 1", f"* {rng.randint(2, 99)}")
        )

    def edit_the_results(self, rng):
        (self.home / "exports/real/totals.csv").unlink(missing_ok=True)
        with (
            duckdb.connect(self.home / "real.duckdb") as warehouse,
            suppress(duckdb.CatalogException),
        ):
            warehouse.execute("update scaled set value = -1 where state = 'OH'")

    def kill_a_build(self, rng):
        self.add_features(rng)
        steps = rng.randint(1, 10)
        with self.start("--log-level", "info") as process:
            for line in process.stdout:
                if not (steps := steps - (" OK created" in line)):
                    break
            process.kill()


@pytest.mark.parametrize("seed", range(int(os.environ.get("POLARIZATION_TEST_SEQUENCES", 1))))
def test_after_any_changes_a_build_equals_a_cold_one(tmp_path, seed):
    world, rng = World(tmp_path), random.Random(seed)
    world.add_features(rng)
    world.add_votes(rng)
    world.build()
    of_files = [world.add_features, world.add_votes, world.remove_a_file, world.edit_a_file]
    others = [world.change_a_var, world.change_a_model, world.edit_the_results, world.kill_a_build]
    # After files alone, a build takes the last one's tables on trust.
    steps = [rng.sample(of_files, 2), *([change, rng.choice(of_files)] for change in others)]
    for step in [*rng.sample(steps, len(steps)), rng.sample(of_files, len(of_files))]:
        for change in step:
            change(rng)
        world.build()
    assert len(query(world.home / "real.duckdb", "from totals"))
    world.assert_as_cold(tmp_path / "cold")


def test_a_file_in_a_linked_folder_counts_as_stored(tmp_path, monkeypatch):
    monkeypatch.setenv("POLARIZATION_HOME", str(tmp_path))
    for name in ("data/raw", "elsewhere"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "data/raw/own").symlink_to(tmp_path / "elsewhere")
    before = WholeBuild.of("real", [])
    assert WholeBuild.of("real", []) == before
    (tmp_path / "elsewhere/kites.csv").touch()
    assert WholeBuild.of("real", []) != before


def test_with_nothing_changed_a_build_repeats_its_warnings_and_stops_but_never_for_a_users_model(
    tmp_path,
):
    world = World(tmp_path)
    world.add_features(random.Random(0))
    (world.home / "data/raw/stray.txt").touch()
    dated = MODELS["build_info.sql"].replace(" from", ", '{{ run_started_at }}' as built_at from")
    (world.project / "models/build_info.sql").write_text(dated)
    # Not forked, or dbt would always have been imported.
    first, second = (world.start().communicate()[0] for _ in range(2))
    assert "Exported to" in first
    assert ("dbt was imported" in first, "dbt was imported" in second) == (True, False)
    assert second.splitlines()[0] in first
    assert second.startswith("Warning: Skipped data/raw/stray.txt")
    assert "Nothing has changed" in second

    # An export that is only mended has a new date, by which `update` tells that it has built.
    folder = world.home / "exports/real"
    before = (folder / "build_info.csv").read_text()
    (folder / "totals.csv").unlink()
    world.build()
    assert (folder / "build_info.csv").read_text() != before

    fresh = world.build("--full-refresh", "--log-level", "info")
    assert ("OK created" in fresh, "UNCHANGED" in fresh) == (True, False)

    (world.project / "models/mine.sql").write_text(f"from '{tmp_path / 'mine.csv'}'")
    kept = (folder / "totals.csv").stat().st_mtime_ns
    for number in (1, 2):
        (tmp_path / "mine.csv").write_text(f"number\n{number}\n")
        world.build()
        assert (folder / "mine.csv").read_text() == f"number,dataset\n{number},real\n"
    assert (folder / "totals.csv").stat().st_mtime_ns == kept


def test_a_hook_on_a_fit_runs_in_every_build(tmp_path):
    world = World(tmp_path)
    world.add_features(random.Random(0))
    hook = "create table if not exists runs (one integer); insert into runs values (1)"
    text = MODELS["names.py"].replace('schema="learning"', f"post_hook={hook!r}, schema='learning'")
    (world.project / "models/names.py").write_text(text)
    for _ in range(2):
        world.build()
    assert len(query(world.home / "real.duckdb", "from runs")) == 2
