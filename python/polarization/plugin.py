"""The dbt-duckdb plugin: files in `data/raw/` as dbt sources, and our Python as SQL functions."""

import re
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
import pyarrow as pa
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.duckdb.utils import SourceConfig
from dbt_common.exceptions import DbtRuntimeError
from loky import cpu_count

from polarization.common.errors import InputError, explain
from polarization.common.parallel import prepare
from polarization.common.paths import DATABASE, export_dir, raw_dir
from polarization.export.folder import mend
from polarization.skipping.ledger import Content
from polarization.skipping.whole_build import stored_paths
from polarization.warehouse import dbt_log, hooks
from polarization.warehouse.functions import add_functions

if TYPE_CHECKING:
    from pyarrow.dataset import Dataset

    from polarization.sources.store.loading import Sources

# DuckDB's words for a file that another process holds: on Linux and macOS, and on Windows.
_LOCKED = re.compile("Could not set lock|being used by another process|File is already open in")


def _sources(target: str | None) -> "Sources":
    from polarization.sources.store.loading import Sources

    return Sources(raw_dir(), only_open=target == "open")


def _memory_limit() -> str:
    """Past it DuckDB uses the disk. Not all of its work can, so the limit grows with the work."""
    stored = 0
    with suppress(OSError):
        stored = sum(path.stat().st_size for path in stored_paths())
    return f"{max(300 * max(cpu_count(), 2), 4 * stored // 10**6)}MB"


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        prepare()
        # Arrow's own allocator would keep what a large scan has freed.
        pa.set_memory_pool(pa.system_memory_pool())
        # A thread that comes back from DuckDB would wait 5 ms for each of dbt's others.
        sys.setswitchinterval(0.0005)
        dbt_log.connect()
        self._limits_memory = plugin_config.get("limits_memory", False)
        self._sources, self._lock = cache(_sources), threading.Lock()

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """Open the file before dbt does, to explain a failure in a sentence, and hold it."""
        # They give freed memory back to the system.
        config.setdefault("allocator_background_threads", True)
        if self._limits_memory:
            config.setdefault("memory_limit", _memory_limit())
        path = Path(creds.path)
        exports = export_dir(path.stem)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._first_connection = duckdb.connect(path, config=config)
            # Holding the warehouse's lock, this is the only process that may touch its exports.
            mend(exports)
            self._follows_on = bool(hooks.whole and hooks.whole.follows_on())
        except (OSError, duckdb.IOException) as error:
            if _LOCKED.search(str(error)):
                raise DbtRuntimeError(
                    f"{path.name} is open in another program or another build. Close it or wait, "
                    f"and point readers at {exports / DATABASE}, which never blocks a build."
                ) from None
            raise DbtRuntimeError(explain(error, path.parent) or str(error)) from None

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        opened = hooks.Opened(conn, self._sources_of, self._follows_on)

        def hook(step: str, arguments: str) -> str:
            return hooks.call(opened, step, arguments)

        conn.create_function("polarization_hook", hook, side_effects=True)
        add_functions(conn)
        self._first_connection.close()

    def _sources_of(self, target: str | None) -> "Sources":
        with self._lock:
            return self._sources(target)

    def load(self, source_config: SourceConfig) -> "Dataset":
        name = source_config.name
        try:
            sources = self._sources_of(source_config.get("target"))
            rows = sources.load(name)
        except InputError as error:
            raise DbtRuntimeError(str(error)) from error
        if columns := source_config.get("only_columns"):
            rows = rows.replace_schema(pa.schema(map(rows.schema.field, columns)))
        if hooks.build:
            hooks.build.ledger.note({f"source {name}": sources.key(name)})
            # A view is not read unless its files have changed.
            if source_config.meta.get("materialization") == "view":
                content = Content.unread(str(rows.schema), sources.keys(name))
                hooks.build.ledger.vouch((source_config.schema, source_config.identifier), content)
        return rows
