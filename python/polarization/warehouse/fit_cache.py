"""Keep a slow Python model's result between builds, for as long as its inputs stay the same.

The key holds all that the result depends on, and a kept result repeats its warnings, so deleting
the cache changes nothing but the time.
"""

import hashlib
import io
import json
import logging
import pickle
import platform
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from polarization import notices
from polarization.nowcast.tables import in_parallel
from polarization.paths import raw_dir
from polarization.sources.store.cache import Cache, key_for
from polarization.warehouse.bundle import bundle

Fit: TypeAlias = Callable[..., pd.DataFrame | dict[str, pd.DataFrame]]
Rows: TypeAlias = pd.DataFrame | pa.Table
# The code that lays out an entry.
_FORMAT = [
    hashlib.sha256(Path(__file__).with_name(name).read_bytes()).hexdigest()
    for name in ("fit_cache.py", "bundle.py")
]


def fit_once(model: Any, fit: Fit, *inputs: object) -> pa.Table:
    """`fit(*inputs)`, with several frames as a bundle. `model` is `dbt.this`, which keeps one."""
    kept, key = _cache_of(model), _key(fit, inputs)
    if (table := _get(kept, key)) is None:
        table = _put(kept, key, _fitted(inputs, fit))
    kept.keep_only([key])
    return table


def fit_by_state(model: Any, fit: Fit, *inputs: Rows) -> pa.Table:
    """The same for a `fit` that takes each state of its first table on that state's rows alone.

    Only the states whose rows have changed are fitted again, on several cores.
    """
    if not (states := sorted(set(np.asarray(inputs[0]["state"])))):
        return _fitted(inputs, fit)
    kept = _cache_of(model)
    parts = zip(*(_by_state(rows, states) for rows in inputs), strict=True)
    own = {_key(fit, part): part for part in parts}
    tables = {key: _get(kept, key) for key in own}
    missing = [key for key in own if tables[key] is None]
    fits = in_parallel(model.identifier, _fitted, [own[key] for key in missing], fit)
    tables |= {key: _put(kept, key, table) for key, table in zip(missing, fits, strict=True)}
    kept.keep_only(own)
    return pa.concat_tables(tables.values(), promote_options="permissive")


def _by_state(rows: Rows, states: list[str]) -> list[Rows]:
    places = pd.Series(rows["state"].to_numpy()).groupby(rows["state"].to_numpy()).indices
    return [rows.take(places.get(state, np.array([], int))) for state in states]


def _cache_of(model: Any) -> Cache:
    return Cache(raw_dir().parent / "cache" / "fits" / f"{model.database}-{model.identifier}")


def _fitted(inputs: tuple[object, ...], fit: Fit) -> pa.Table:
    """The result, with its warnings held back in its metadata, for `_warned` to raise."""
    warnings: dict[object, str] = {}
    thread = threading.get_ident()

    def note(record: logging.LogRecord) -> bool:
        if is_ours := record.levelno >= logging.WARNING and record.thread == thread:
            warnings.setdefault(getattr(record, "origin", record.getMessage()), record.getMessage())
        return not is_ours

    notices.log.addFilter(note)
    try:
        result = fit(*inputs)
    finally:
        notices.log.removeFilter(note)
    table = bundle(result) if isinstance(result, dict) else pa.table(result.reset_index(drop=True))
    return table.replace_schema_metadata({"warnings": json.dumps(list(warnings.values()))})


def _get(kept: Cache, key: str) -> pa.Table | None:
    if not (entry := kept.get(key, "fit")):
        return None
    return _warned(pq.ParquetFile(entry).read())


def _put(kept: Cache, key: str, table: pa.Table) -> pa.Table:
    pq.write_table(table, parquet := io.BytesIO())
    kept.put(key, "fit", "parquet", parquet.getvalue())
    return _warned(table)


def _warned(table: pa.Table) -> pa.Table:
    for warning in json.loads(table.schema.metadata[b"warnings"]):
        notices.warn(warning)
    return table


def _key(fit: Fit, inputs: tuple[object, ...]) -> str:
    # Another processor rounds differently, and a network then stops at another epoch.
    processor = np.show_config("dicts")["SIMD Extensions"], platform.machine()
    return key_for(fit.__module__, _FORMAT, fit.__name__, processor, *map(_content, inputs))


def _content(value: object) -> object:
    """A table's rows count in any order, since SQL promises none."""
    if isinstance(value, dict):
        return [(name, _content(each)) for name, each in value.items()]
    if isinstance(value, pa.Table):
        value = value.to_pandas()
    if not isinstance(value, pd.DataFrame):
        return value
    cells = value.assign(**value.select_dtypes(object, "str").map(_as_bytes))
    rows = np.sort(pd.util.hash_pandas_object(cells, index=False).to_numpy())
    return list(value), hashlib.sha256(rows.tobytes()).hexdigest()


def _as_bytes(cell: object) -> bytes:
    """An array in a cell has no hash of its own."""
    if type(cell) is np.ndarray and not cell.dtype.hasobject:
        return cell.tobytes()
    return pickle.dumps(cell)
