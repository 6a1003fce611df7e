"""The export that is being written, which takes over each file of the last that is unchanged."""

import shutil
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from polarization.common.paths import DATABASE, sha256
from polarization.skipping.ledger import Content, Ledger, Name


@dataclass(frozen=True)
class Draft:
    folder: Path
    live: Path
    ledger: Ledger
    # Where each exported table is in the warehouse.
    tables: dict[str, Name]
    # What each file was made from.
    _keys: dict[str, Any] = field(default_factory=dict)

    def open(self) -> duckdb.DuckDBPyConnection:
        return duckdb.connect(self.folder / DATABASE, read_only=True)

    def content(self, table: str) -> Content:
        found = self.ledger.content(self.tables[table])
        assert found
        return found

    def earlier_key(self, name: str) -> Any:
        """What the live file of this name was made from, if it is still as we wrote it."""
        entry, path = self.ledger.recall(f"file {name}"), self.live / name
        is_ours = entry and path.is_file() and not path.is_symlink()
        return entry["key"] if is_ours and sha256(path) == entry["sha256"] else None

    def made(self, name: str, key: object) -> None:
        self._keys[name] = key

    def keeps(self, name: str, key: str | None) -> bool:
        """Take over the live file if it was made from this key. If not, the caller writes it."""
        self.made(name, key)
        if key is None or self.earlier_key(name) != key:
            return False
        try:
            (self.folder / name).hardlink_to(self.live / name)
        except OSError:
            shutil.copy2(self.live / name, self.folder / name)
        return True

    def remembered(self, name: str, key: str, make: Callable[[], str]) -> str:
        """A text that is slow to make, such as a chart."""
        entry = self.ledger.recall(name)
        if not entry or entry["key"] != key:
            self.ledger.note({name: (entry := {"key": key, "text": make()})})
        return str(entry["text"])

    def note_files(self, pool: Executor) -> None:
        hashes = pool.map(sha256, (self.folder / name for name in self._keys))
        self.ledger.note(
            {
                f"file {name}": {"key": key, "sha256": own}
                for (name, key), own in zip(self._keys.items(), hashes, strict=True)
            }
        )
