"""The Python behind `macros/hooks.sql` and `kept_table.sql`, which call it as a SQL function."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from polarization.common.errors import explain
from polarization.common.paths import export_dir, home
from polarization.export.database import PublicTable
from polarization.export.writing import export_warehouse
from polarization.skipping.ledger import Ledger, Name
from polarization.skipping.queries import Queries, Query
from polarization.skipping.whole_build import WholeBuild
from polarization.warehouse import settings

if TYPE_CHECKING:
    from polarization.sources.store.loading import Sources


@dataclass(frozen=True)
class Opened:
    """What the plugin has opened."""

    warehouse: duckdb.DuckDBPyConnection
    # The stored files, as a target sees them.
    sources: Callable[[str | None], "Sources"]
    # Whether the code and the warehouse are as the last whole build left them.
    follows_on: bool


@dataclass
class Build:
    """One `dbt build`, `run` or `retry`. Its methods are the steps that the macros call."""

    ledger: Ledger
    queries: Queries
    opened: Opened
    # The Python models whose fits were skipped.
    kept_fits: set[Name] = field(default_factory=set)
    # The export's files, if the same code on the same files is sure to give them again.
    repeatable: list[str] | None = None

    def plan(self, name: list[str], is_by_state: bool, **query: Any) -> dict[str, Any]:
        return asdict(self.queries.plan(_name(name), _query(**query), is_by_state))

    def made(self, name: list[str]) -> None:
        self.queries.made(_name(name))

    def is_kept(self, name: list[str]) -> bool:
        return _name(name) in self.kept_fits

    def untested(self, test: str, is_by_state: bool, **query: Any) -> str | None:
        return self.queries.untested(test, _query(**query), is_by_state)

    def finish(self, schema: str, built: list[str], passed: list[str], invocation: str) -> None:
        self.queries.note_passes(passed)
        with self.ledger.cursor() as warehouse:
            settings.finish(warehouse, schema, built, invocation)

    def export(
        self,
        target: str,
        tables: dict[str, dict[str, Any]],
        models: list[list[str]],
        tests: list[str],
        is_all_ours: bool,
    ) -> str:
        # Imported late, so that a run which exports nothing does not load the report's libraries.
        from polarization.warehouse.extras import write_extras

        folder, public = export_dir(target), [PublicTable(**table) for table in tables.values()]
        files = export_warehouse(self.ledger, public, folder, write_extras)
        is_steady = self.ledger.made_by.keys() >= set(map(_name, models))
        if is_all_ours and is_steady and self.queries.tests.keys() >= set(tests):
            self.repeatable = files
        return str(folder)


# dbt runs one build at a time in a process, and a Python model has no other way to reach it.
build: Build | None = None
# Set by a plain `polarization build`.
whole: WholeBuild | None = None


def call(opened: Opened, step: str, arguments: str) -> str:
    """Run a step, from JSON to JSON. DuckDB would bury a raised message in a traceback."""
    try:
        if step == "start":
            _start(opened, **json.loads(arguments))
            return json.dumps({"result": None})
        return json.dumps({"result": getattr(build, step)(**json.loads(arguments))})
    except Exception as error:
        if sentence := explain(error, home()):
            return json.dumps({"problem": sentence})
        raise


def store(warehouse: duckdb.DuckDBPyConnection, name: Name, fit: Any) -> None:
    """Carry out the `Fit` that a Python model has returned."""
    from polarization.skipping import fits

    assert build
    if fits.store(build.ledger, warehouse, name, fit):
        build.kept_fits.add(name)


def _start(
    opened: Opened,
    models: dict[str, dict[str, Any]],
    settings_sql: str,
    our_vars: list[str],
    given_vars: list[str],
    project_dir: str,
    invocation: str,
    is_fresh: bool,
) -> None:
    global build
    settings.warn_of_misspellings(our_vars, given_vars, Path(project_dir, "dbt_project.yml"))
    graph = {key: settings.Model(**model) for key, model in models.items()}
    with opened.warehouse.cursor() as cursor:
        settings.start(cursor, graph, settings_sql, given_vars, invocation)
    ledger = Ledger(opened.warehouse, graph[settings.SETTINGS].schema, is_fresh, opened.follows_on)
    build = Build(ledger, Queries(ledger), opened)


def _name(parts: list[str]) -> Name:
    schema, table = parts
    return schema, table


def _query(sql: str, parents: dict[str, list[str]], config: object) -> Query:
    return Query(sql, {spelt: _name(name) for spelt, name in parents.items()}, config)
