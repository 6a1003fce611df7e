"""The dbt-duckdb plugin: files in `data/raw/` as dbt sources, and our Python as SQL functions."""

import re
import threading
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
import pyarrow as pa
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.duckdb.utils import SourceConfig
from dbt_common.exceptions import DbtRuntimeError
from duckdb.func import PythonUDFType

from polarization import __version__
from polarization.common import clerks
from polarization.common.errors import InputError, explain
from polarization.common.parallel import prepare
from polarization.common.paths import DATABASE, export_dir, raw_dir
from polarization.warehouse import dbt_log, hooks
from polarization.warehouse.export import Extras
from polarization.warehouse.folder import mend
from polarization.warehouse.manifest import fingerprint, write_manifest

if TYPE_CHECKING:
    from pyarrow.dataset import Dataset

    from polarization.sources.store.loading import Sources

# DuckDB's words for a file that another process holds: on Linux and macOS, and on Windows.
_LOCKED = re.compile("Could not set lock|being used by another process|File is already open in")


def _extras() -> Extras:
    # Imported late, so that a run which exports nothing does not load the report's libraries.
    from polarization.report.page import write_report
    from polarization.report.record import write_record
    from polarization.warehouse.stata import write_stata
    from polarization.warehouse.terms import write_terms

    return {
        "report.html": write_report,
        "record": write_record,
        "manifest.json": write_manifest,
        "TERMS.txt": write_terms,
        "research_panel.dta": write_stata,
    }


def _sources(target: str | None) -> "Sources":
    from polarization.sources.store.loading import Sources

    return Sources(raw_dir(), only_open=target == "open")


def _surnames(names: pa.ChunkedArray) -> pa.Array:
    found = (sorted(clerks.surnames(name)) for name in names.to_pylist())
    return pa.array(found, pa.list_(pa.string()))


def add_surnames(conn: duckdb.DuckDBPyConnection) -> None:
    conn.create_function(
        "polarization_surnames", _surnames, ["varchar"], "varchar[]", type=PythonUDFType.ARROW
    )


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        prepare()
        # Arrow's own allocator would keep what a large scan has freed.
        pa.set_memory_pool(pa.system_memory_pool())
        dbt_log.connect()
        self._sources, self._lock = cache(_sources), threading.Lock()

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """Open the file before dbt does, to explain a failure in a sentence, and hold it."""
        # They give freed memory back to the system.
        config.setdefault("allocator_background_threads", True)
        path = Path(creds.path)
        exports = export_dir(path.stem)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._first_connection = duckdb.connect(path, config=config)
            # Holding the warehouse's lock, this is the only process that may touch its exports.
            mend(exports)
        except (OSError, duckdb.IOException) as error:
            if _LOCKED.search(str(error)):
                raise DbtRuntimeError(
                    f"{path.name} is open in another program or another build. Close it or wait, "
                    f"and point readers at {exports / DATABASE}, which never blocks a build."
                ) from None
            raise DbtRuntimeError(explain(error, path.parent) or str(error)) from None

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        def hook(step: str, arguments: str) -> str:
            return hooks.call(conn, step, arguments, _extras() if step == "export" else {})

        conn.create_function("polarization_hook", hook, side_effects=True)
        conn.create_function("polarization_fingerprint", fingerprint)
        conn.create_function("polarization_version", lambda: __version__, [], "varchar")
        add_surnames(conn)
        self._first_connection.close()

    def load(self, source_config: SourceConfig) -> "Dataset":
        try:
            with self._lock:
                sources = self._sources(source_config.get("target"))
            return sources.load(source_config.name)
        except InputError as error:
            raise DbtRuntimeError(str(error)) from error
