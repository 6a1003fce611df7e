"""Skip a Python model's fit if its code, and the relations that it is given, are as they were.

A model returns a `Fit`, and the materialization `kept_table` calls `store` with it. A relation
reaches the fit as a frame. A fit may return several frames by name, for the macro `unbundle` to
take apart. A result that is kept repeats its warnings.
"""

import platform
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from polarization.common.frames import Tables
from polarization.common.keys import key_for
from polarization.common.parallel import in_parallel
from polarization.notices import held_back, warn_of
from polarization.skipping.ledger import (
    WHOLE,
    Content,
    Ledger,
    Name,
    Warnings,
    batches,
    layout,
    of_states,
    relation,
)

Function = Callable[..., pd.DataFrame | pa.Table | Tables]


@dataclass(frozen=True)
class AsArrow:
    """A relation with long lists, which pandas would make an object each."""

    relation: DuckDBPyRelation


@dataclass(frozen=True)
class Fit:
    function: Function
    inputs: tuple[object, ...]
    parts: list[str]


@dataclass(frozen=True)
class _Tasks:
    """Each part with its rows, which are read only as the workers come to need them."""

    parts: list[str]
    inputs: tuple[object, ...]

    def __len__(self) -> int:
        return len(self.parts)

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        for batch in batches(self.parts):
            yield from zip(batch, _for_each(batch, self.inputs, _rows), strict=True)


def fit_once(function: Function, *inputs: object) -> Fit:
    """`function(*inputs)`. Each is a relation, a dict of them, a number or a NumPy function."""
    return Fit(function, inputs, [WHOLE])


def fit_by_state(function: Function, states: DuckDBPyRelation, *inputs: object) -> Fit:
    """The same for a `function` that takes each of the `states` on that state's rows alone.

    Only those whose rows have changed are fitted again. A relation with no states goes to each.
    """
    found = states.select("state").distinct().order("state").fetchall()
    return Fit(function, inputs, [state for (state,) in found] or [WHOLE])


def store(ledger: Ledger, warehouse: DuckDBPyConnection, name: Name, fit: Fit) -> bool:
    """Bring the model's table up to date, and say whether it already was."""
    module = fit.function.__module__
    # Another processor rounds differently, and a network then stops at another epoch.
    processor = np.show_config("dicts")["SIMD Extensions"], platform.machine()
    code = key_for(module, key_for(__name__), fit.function.__name__, processor)
    seen = _for_each(fit.parts, fit.inputs, _hashes)
    keys = {part: key_for(__name__, code, own) for part, own in zip(fit.parts, seen, strict=True)}
    # We cannot tell whether anyone else's code has changed.
    is_ours = module.startswith("polarization.")
    if is_ours:
        ledger.made_by[name] = code
    warnings, is_unchanged = ledger.standing(name, keys if is_ours else {})
    if not is_unchanged:
        kept, due = list(warnings), [part for part in fit.parts if part not in warnings]
        results = in_parallel(name[1], _fitted, _Tasks(due, fit.inputs), fit.function)
        _merge(warehouse, name, kept, [rows for rows, _ in results])
        warnings |= {part: said for part, (_, said) in zip(due, results, strict=True)}
        ledger.made(name, keys, warnings)
    for part in fit.parts:
        warn_of(warnings[part])
    return is_unchanged


def _merge(
    warehouse: DuckDBPyConnection, name: Name, kept: list[str], fitted: list[pa.Table]
) -> None:
    """A column that is null in one state's rows has no type there, so a union finds the types."""
    table, selects = relation(name), []
    if kept:
        selects.append(f"from {table} where {of_states(sorted(kept))}")
    if fitted:
        warehouse.register("fitted", pa.concat_tables(fitted, promote_options="permissive"))
        selects.append("from fitted")
    rows = " union all by name ".join(selects)
    if kept and fitted and layout(warehouse.sql(rows)) == layout(warehouse.sql(f"from {table}")):
        warehouse.execute(f"delete from {table} where ({of_states(sorted(kept))}) is not true")
        warehouse.execute(f"insert into {table} by name from fitted")
    else:
        warehouse.execute(f"create or replace table {table} as {rows}")
    warehouse.unregister("fitted")


def _for_each(parts: list[str], inputs: object, take: Callable[..., list[Any]]) -> list[Any]:
    """The inputs for each part, with what `take` gives in the place of each relation."""
    if isinstance(inputs, tuple):
        return list(zip(*(_for_each(parts, each, take) for each in inputs), strict=True))
    if isinstance(inputs, dict):
        found = _for_each(parts, tuple(inputs.values()), take)
        return [dict(zip(inputs, values, strict=True)) for values in found]
    if isinstance(inputs, int | float | np.ufunc):
        return [inputs] * len(parts)
    rows = inputs.relation if isinstance(inputs, AsArrow) else inputs
    if not isinstance(rows, DuckDBPyRelation):
        raise TypeError(f"A fit takes relations, and cannot hash a {type(rows).__name__}.")
    if parts == [WHOLE] or "state" not in rows.columns:
        return take(rows, [WHOLE], rows is not inputs) * len(parts)
    own = rows.filter(of_states(parts))
    return take(own, parts, rows is not inputs)


def _hashes(rows: DuckDBPyRelation, parts: list[str], as_arrow: bool) -> list[object]:
    content = Content.of(rows)
    return [(content.part(part), as_arrow) for part in parts]


def _rows(rows: DuckDBPyRelation, parts: list[str], as_arrow: bool) -> list[Any]:
    table = rows.to_arrow_table() if as_arrow else rows.df()
    if parts == [WHOLE]:
        return [table]
    column = table["state"].to_numpy()
    places = pd.Series(column).groupby(column).indices
    return [table.take(places.get(state, np.array([], int))) for state in parts]


def _fitted(task: tuple[str, tuple[object, ...]], function: Function) -> tuple[pa.Table, Warnings]:
    """Of several frames, each is a column of structs, and is null in the others' rows."""
    part, inputs = task
    with held_back() as warnings:
        result = function(*inputs)
    if not isinstance(result, dict):
        return _arrow(result), warnings
    frames = (pa.table({name: _arrow(rows).to_struct_array()}) for name, rows in result.items())
    bundle = pa.concat_tables(frames, promote_options="default")
    states = pa.repeat(part, len(bundle))
    return bundle if part == WHOLE else bundle.append_column("state", states), warnings


def _arrow(rows: pd.DataFrame | pa.Table) -> pa.Table:
    if isinstance(rows, pd.DataFrame):
        rows = pa.Table.from_pandas(rows, preserve_index=False)
    return rows.replace_schema_metadata()
