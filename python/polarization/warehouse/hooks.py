"""The Python behind the macros in `macros/hooks.sql`, which call it as one SQL function."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

from polarization.common.errors import explain
from polarization.common.paths import export_dir, home
from polarization.warehouse import settings
from polarization.warehouse.export import Extras, PublicTable, export_warehouse


def _start(warehouse: duckdb.DuckDBPyConnection, run: dict[str, Any]) -> None:
    project_file = Path(run["project_dir"], "dbt_project.yml")
    settings.warn_of_misspellings(run["our_vars"], run["given_vars"], project_file)
    models = {key: settings.Model(**model) for key, model in run["models"].items()}
    settings.start(warehouse, models, run["settings_sql"], run["given_vars"], run["invocation"])


def _finish(warehouse: duckdb.DuckDBPyConnection, run: dict[str, Any]) -> None:
    settings.finish(warehouse, run["schema"], run["built"], run["invocation"])


def _export(warehouse: duckdb.DuckDBPyConnection, run: dict[str, Any], extras: Extras) -> str:
    folder = export_dir(run["target"])
    export_warehouse(warehouse, [PublicTable(**table) for table in run["tables"]], folder, extras)
    return str(folder)


def call(warehouse: duckdb.DuckDBPyConnection, step: str, arguments: str, extras: Extras) -> str:
    """Run a step, from JSON to JSON. DuckDB would bury a raised message in a traceback."""
    steps: dict[str, Callable[[duckdb.DuckDBPyConnection, dict[str, Any]], str | None]] = {
        "start": _start,
        "finish": _finish,
        "export": partial(_export, extras=extras),
    }
    try:
        with warehouse.cursor() as cursor:
            return json.dumps({"result": steps[step](cursor, json.loads(arguments))})
    except Exception as error:
        if sentence := explain(error, home()):
            return json.dumps({"problem": sentence})
        raise
