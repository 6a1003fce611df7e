"""Keep a slow Python model's result between builds, for as long as its inputs stay the same.

The key holds all that the result depends on, and a kept result repeats its warnings, so deleting
the cache changes nothing but the time. A relation is hashed in the warehouse, and reaches the fit
as a frame. A fit may return several frames by name, for the macro `unbundle` to take apart.
"""

import io
import json
import platform
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyRelation

from polarization.common.frames import Tables
from polarization.common.parallel import in_parallel
from polarization.common.paths import raw_dir, sha256
from polarization.notices import held_back, warn_of
from polarization.sources.store.cache import Cache, key_for
from polarization.warehouse.sql import identifier, literal

Fit: TypeAlias = Callable[..., pd.DataFrame | Tables]
# The code that lays out an entry.
_FORMAT = sha256(Path(__file__))


@dataclass(frozen=True)
class AsArrow:
    """A relation with long lists, which pandas would make an object each."""

    relation: DuckDBPyRelation


def fit_once(model: Any, fit: Fit, *inputs: object) -> pa.Table:
    """`fit(*inputs)`. `model` is `dbt.this`, for which one result is kept."""
    return _fit_parts(model, fit, inputs, [None])


def fit_by_state(model: Any, fit: Fit, states: DuckDBPyRelation, *inputs: object) -> pa.Table:
    """The same for a `fit` that takes each of the `states` on that state's rows alone.

    Only those whose rows have changed are fitted again. A relation with no states goes to each.
    """
    found = states.select("state").distinct().order("state").fetchall()
    return _fit_parts(model, fit, inputs, [state for (state,) in found] or [None])


def _fit_parts(model: Any, fit: Fit, inputs: object, states: list[str | None]) -> pa.Table:
    kept = Cache(raw_dir().parent / "cache" / "fits" / f"{model.database}-{model.identifier}")
    # Another processor rounds differently, and a network then stops at another epoch.
    processor = np.show_config("dicts")["SIMD Extensions"], platform.machine()
    keys = {
        state: key_for(fit.__module__, _FORMAT, fit.__name__, processor, hashes)
        for state, hashes in zip(states, _for_each(states, inputs, _hashes), strict=True)
    }
    entries = {state: entry for state, key in keys.items() if (entry := kept.get(key, "fit"))}
    tables = {state: pq.ParquetFile(entry).read() for state, entry in entries.items()}
    if missing := [state for state in states if state not in tables]:
        fits = in_parallel(model.identifier, _fitted, _for_each(missing, inputs, _rows), fit)
        for state, table in zip(missing, fits, strict=True):
            pq.write_table(table, parquet := io.BytesIO())
            kept.put(keys[state], "fit", "parquet", parquet.getvalue())
            tables[state] = table
    kept.keep_only(keys.values())
    for state in states:
        warn_of(json.loads(tables[state].schema.metadata[b"warnings"]))
    return pa.concat_tables(map(tables.get, states), promote_options="permissive")


def _for_each(states: list[Any], inputs: object, take: Callable[..., list[Any]]) -> list[Any]:
    """The inputs for each state, with what `take` gives in the place of each relation."""
    if isinstance(inputs, tuple):
        return list(zip(*(_for_each(states, each, take) for each in inputs), strict=True))
    if isinstance(inputs, dict):
        found = _for_each(states, tuple(inputs.values()), take)
        return [dict(zip(inputs, values, strict=True)) for values in found]
    relation = inputs.relation if isinstance(inputs, AsArrow) else inputs
    if not isinstance(relation, DuckDBPyRelation):
        return [inputs] * len(states)
    if states == [None] or "state" not in relation.columns:
        return take(relation, None, relation is not inputs) * len(states)
    own = relation.filter(f"state in ({', '.join(map(literal, states))})")
    return take(own, states, relation is not inputs)


def _hashes(rows: DuckDBPyRelation, states: list[str] | None, as_arrow: bool) -> list[object]:
    """Rows count in any order, since SQL promises none. A list's hash ignores leading zeros."""
    cells = (
        f"hash(len({name}), {name})" if kind.id == "list" else f"hash({name})"
        for name, kind in zip(map(identifier, rows.columns), rows.types, strict=True)
    )
    total = f"sum(hash(hash({', '.join(cells)})))::varchar || ' ' || count(*)"
    found = dict(rows.aggregate(f"{'state' if states else literal('all')}, {total}").fetchall())
    layout = rows.columns, list(map(str, rows.types)), as_arrow
    return [(layout, found.get(state)) for state in states or ["all"]]


def _rows(rows: DuckDBPyRelation, states: list[str] | None, as_arrow: bool) -> list[Any]:
    table = rows.to_arrow_table() if as_arrow else rows.df()
    if not states:
        return [table]
    column = table["state"].to_numpy()
    places = pd.Series(column).groupby(column).indices
    return [table.take(places.get(state, np.array([], int))) for state in states]


def _fitted(inputs: tuple[object, ...], fit: Fit) -> pa.Table:
    """Of several frames, each is a column of structs, and is null in the others' rows."""
    with held_back() as warnings:
        result = fit(*inputs)
    if isinstance(result, dict):
        parts = (pa.table({name: _arrow(rows).to_struct_array()}) for name, rows in result.items())
        table = pa.concat_tables(parts, promote_options="default")
    else:
        table = _arrow(result)
    return table.replace_schema_metadata({"warnings": json.dumps(warnings)})


def _arrow(frame: pd.DataFrame) -> pa.Table:
    return pa.Table.from_pandas(frame, preserve_index=False)
