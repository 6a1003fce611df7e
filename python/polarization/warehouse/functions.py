"""Our Python as SQL functions."""

import duckdb
import pyarrow as pa
from duckdb.func import PythonUDFType

from polarization import __version__
from polarization.common import clerks
from polarization.export.manifest import fingerprint


def add_functions(warehouse: duckdb.DuckDBPyConnection) -> None:
    warehouse.create_function("polarization_fingerprint", fingerprint)
    warehouse.create_function("polarization_version", lambda: __version__, [], "varchar")
    warehouse.create_function(
        "polarization_surnames", _surnames, ["varchar"], "varchar[]", type=PythonUDFType.ARROW
    )


def _surnames(names: pa.ChunkedArray) -> pa.Array:
    found = (sorted(clerks.surnames(name)) for name in names.to_pylist())
    return pa.array(found, pa.list_(pa.string()))
