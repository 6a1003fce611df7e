"""Keep a slow Python model's result between builds, for as long as its inputs stay the same.

The key holds all that the result depends on, so deleting the cache changes nothing but the time.
A function that warns the user must not be kept here, since it would then warn only once.
"""

import hashlib
import io
import pickle
import platform
from collections.abc import Callable
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from polarization.paths import raw_dir
from polarization.sources.store.cache import Cache
from polarization.warehouse.bundle import bundle

_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ["numpy", "pandas", "scikit-learn", "scipy", "tensorflow", "tensorflow-cpu"]


def fit_once(
    model: Any, fit: Callable[..., pd.DataFrame | dict[str, pd.DataFrame]], *inputs: object
) -> pa.Table:
    """`fit(*inputs)`, with several frames as a bundle. `model` is `dbt.this`, which keeps one."""
    kept = Cache(raw_dir().parent / "cache" / "fits" / f"{model.database}-{model.identifier}")
    key = _digest(_environment(fit.__module__), *map(_content, inputs))
    if entry := kept.get(key, "fit"):
        return pq.read_table(entry)
    result, parquet = fit(*inputs), io.BytesIO()
    table = bundle(result) if isinstance(result, dict) else pa.table(result.reset_index(drop=True))
    pq.write_table(table, parquet)
    kept.put(key, "fit", "parquet", parquet.getvalue())
    kept.keep_only([key])
    return table


def _content(value: object) -> str:
    """A frame's rows count in any order, since SQL promises none."""
    if isinstance(value, dict):
        return _digest(*((name, _content(each)) for name, each in value.items()))
    if not isinstance(value, pd.DataFrame):
        return repr(value)
    # An array in a cell has no hash of its own.
    arrays = value.select_dtypes(object, "str").map(pickle.dumps)
    value = value.assign(**arrays)
    rows = np.sort(pd.util.hash_pandas_object(value, index=False).to_numpy())
    return _digest(list(value), hashlib.sha256(rows.tobytes()).hexdigest())


@cache
def _environment(module: str) -> str:
    folders = ["study"] if ".study." in module else ["nowcast", "votes", "people"]
    code = sorted(file for name in ["", *folders] for file in (_PACKAGE / name).glob("*.py"))
    return _digest(
        *(file.read_bytes() for file in code),
        *(found.version for name in _LIBRARIES for found in distributions(name=name)),
        # Another processor rounds differently, and a network then stops at another epoch.
        np.show_config("dicts")["SIMD Extensions"],
        platform.machine(),
    )


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]
