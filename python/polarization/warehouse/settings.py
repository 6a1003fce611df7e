"""Make each var take effect in a partial build, or say why it cannot.

Vars reach models through stored tables, so a selection could read a table that an earlier build
made with other values. The table `built_with` therefore records the vars of each model's last
build. A build adds its rows as it starts and drops the older ones as it ends: a kill leaves both.
"""

import json
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
import yaml

from polarization.common.errors import InputError
from polarization.common.sql import identifier
from polarization.notices import warn

SETTINGS = "model.polarization.int_settings"


@dataclass(frozen=True)
class Model:
    """A node of dbt's graph, as the macro `start_build` describes it."""

    name: str
    schema: str
    alias: str
    parents: list[str]
    # Its `meta: {vars: [...]}`. A model that reads `int_settings` and declares none takes them all.
    vars: list[str] | None = None
    is_ephemeral: bool = False
    is_selected: bool = False


def warn_of_misspellings(ours: list[str], given: list[str], project_file: Path) -> None:
    """Look at `--vars` and at the vars of the root project, which may be a user's."""
    in_file = yaml.safe_load(project_file.read_bytes()).get("vars") or {}
    scoped = in_file.get("polarization")
    for name in map(str, [*given, *in_file, *(scoped if isinstance(scoped, dict) else [])]):
        close = get_close_matches(name.lower(), ours, n=1, cutoff=0.8)
        if close and name not in ours:
            warn(f"polarization has no var {name}, and ignores it. Did you mean {close[0]}?")


def start(
    warehouse: duckdb.DuckDBPyConnection,
    models: dict[str, Model],
    settings_sql: str,
    given: list[str],
    invocation: str,
) -> None:
    """Refuse a selection that would read stale tables. Otherwise refresh `int_settings`."""
    schema = identifier(models[SETTINGS].schema)
    settings, ledger = f"{schema}.{identifier(models[SETTINGS].alias)}", f"{schema}.built_with"
    selected = [key for key, model in models.items() if model.is_selected]
    values = _values(warehouse, f"({settings_sql})")
    tables = warehouse.sql(
        """select table_schema, table_name from information_schema.tables
        where table_catalog = current_database()"""
    ).fetchall()
    has_settings = (models[SETTINGS].schema, models[SETTINGS].alias) in tables

    if (models[SETTINGS].schema, "built_with") not in tables:
        # Version 0.1.0 kept no ledger: its tables go with the settings that it stored.
        earlier = json.dumps(_values(warehouse, settings)) if has_settings else None
        warehouse.execute(f"create schema if not exists {schema}")
        warehouse.execute(
            f"""create table {ledger} as
            select unnest($models) as model, '' as invocation, $vars::varchar as vars
            where $vars is not null""",
            {"models": list(models), "vars": earlier},
        )

    depends_on = _dependence(models, set(values))
    changed: dict[str, dict[str, Any]] = {}
    for key, stored in warehouse.sql(f"select model, vars from {ledger}").fetchall():
        for name, value in json.loads(stored).items():
            if name in depends_on.get(key, ()) and value != values[name]:
                changed.setdefault(key, {})[name] = value
    _refuse_stale(models, selected, changed, values)
    for name in values.keys() & given:
        if not any(name in depends_on[key] for key in selected):
            warn(f"The var {name} has no effect, since no selected model depends on it.")

    if has_settings and SETTINGS not in selected and any(depends_on[key] for key in selected):
        warehouse.execute(f"create or replace table {settings} as {settings_sql}")
    warehouse.execute(
        f"insert into {ledger} select unnest(?), ?, ?", [selected, invocation, json.dumps(values)]
    )


def finish(
    warehouse: duckdb.DuckDBPyConnection, schema: str, built: list[str], invocation: str
) -> None:
    """Keep this build's row for each model that it built, and the older rows for the rest."""
    warehouse.execute(
        f"""delete from {identifier(schema)}.built_with
        where list_contains(?::varchar[], model) != (invocation = ?)""",
        [built, invocation],
    )


def _values(warehouse: duckdb.DuckDBPyConnection, relation: str) -> dict[str, Any]:
    """The vars as `int_settings` resolves them. It holds `feature_set` in two columns."""
    values = warehouse.sql(f"from {relation}").to_arrow_table().to_pylist()[0]
    values["feature_set"] = values.pop("listed_features") or values["feature_set"]
    return values


def _dependence(models: dict[str, Model], names: set[str]) -> dict[str, set[str]]:
    """The vars that each model's rows may depend on. Where in doubt, all of them."""

    @cache
    def of(key: str) -> set[str]:
        model = models[key]
        if key == SETTINGS or (SETTINGS in model.parents and model.vars is None):
            return names
        own = names.intersection(model.vars or [])
        return own.union(*(of(p) for p in model.parents if p in models and p != SETTINGS))

    return {key: of(key) for key in models}


def _refuse_stale(
    models: dict[str, Model],
    selected: list[str],
    changed: dict[str, dict[str, Any]],
    values: dict[str, Any],
) -> None:
    """Name every model to add, including those that the added ones would read in turn."""
    stale, waiting, seen = [], list(selected), {*selected, SETTINGS}
    while waiting:
        for key in models.keys() & set(models[waiting.pop()].parents) - seen:
            seen.add(key)
            if models[key].is_ephemeral:
                waiting.append(key)
            elif key in changed:
                stale.append(key)
                waiting.append(key)
    if stale:
        earlier = {name: value for key in sorted(stale) for name, value in changed[key].items()}
        differences = "; ".join(
            f"{name} was {json.dumps(value)} and is now {json.dumps(values[name])}"
            for name, value in sorted(earlier.items())
        )
        raise InputError(
            f"The selected models read tables that were built with other vars ({differences}), so "
            "the vars would not take effect. Pass the earlier values, build everything, or also "
            f"select: {' '.join(sorted(models[key].name for key in stale))}"
        )
