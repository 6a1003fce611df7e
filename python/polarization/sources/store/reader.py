"""Read a file once: its hash and its rows then come from the cache."""

import hashlib
import json
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from polarization.common.errors import InputError
from polarization.common.keys import key_for
from polarization.common.parallel import submit
from polarization.sources.archives import is_tar_gz
from polarization.sources.kind import Kind, Reading
from polarization.sources.kinds import KINDS
from polarization.sources.store.cache import Cache
from polarization.sources.store.files import StoredFile, as_datasets
from polarization.sources.store.pins import Pin, pins

# DuckDB holds a few row groups at a time, and a roll call's row lists all of its votes.
_ROWS_IN_A_GROUP = 1 << 14
# A worker takes a second or two to start, in which one core reads about this much.
_BYTES_FOR_WORKERS = 10 * 10**6
# What workers have been asked to read, by its store and its key.
_ahead: dict[tuple[Path, str], Future[Any]] = {}
_asking = threading.Lock()


@dataclass(frozen=True)
class Parsed:
    """What a file was found to be. Its rows stay in Parquet until they are asked for."""

    key: str
    kind: Kind
    facts: Mapping[str, Any]
    states: list[str]


class Reader:
    """One that may not write keeps what it works out in memory, and leaves no trace."""

    def __init__(self, raw: Path, *, may_write: bool = False) -> None:
        self._raw, self.may_write = raw.absolute(), may_write
        self._cache = Cache(self._raw.parent / "cache")
        self._used: set[str] = set()
        self._unwritten: dict[tuple[str, str], tuple[str, bytes]] = {}

    def identity(self, file: StoredFile) -> str:
        """The SHA-256 of a file's bytes or, for a .tar.gz, of its content.

        A pinned table in another form, with every value the same, counts as the pinned file.
        """
        pin = pins().get(file.name)
        if pin and (
            pin.sha256 == file.sha256
            or (pin.values_sha256 and pin.values_sha256 == values_sha256(file))
        ):
            return pin.identity
        hashes = (kind.content_hash for kind in KINDS.values() if kind.folder == file.folder)
        content_hash = next(filter(None, hashes), None)
        if not (content_hash and is_tar_gz(file.path)):
            return file.sha256
        key = self._key(file)
        if not (identity := self.recall(key, "content")):
            self.note(key, "content", identity := content_hash(file.path, file.shown))
        return str(identity)

    def difference(self, file: StoredFile, pin: Pin) -> str:
        """How a file differs from its pin, or nothing."""
        try:
            if self.identity(file) == pin.identity:
                return ""
        except InputError as error:
            return str(error).removeprefix(f"{file.shown}: ").partition(". ")[0]
        return f"{'the SHA-256 of its content' if pin.content_sha256 else 'its SHA-256'} differs"

    def read(self, file: StoredFile, reading: Reading | None = None) -> Parsed:
        """`reading` is that of a new file, which has just been read more strictly."""
        key = self._key(file)
        if reading or not (found := self.recall(key, "facts")):
            found = self._keep_reading(key, file, reading)
        if "refusal" in found:
            raise InputError(found["refusal"])
        return Parsed(key, KINDS[found["kind"]], found["facts"], found["states"])

    def parquet(self, file: StoredFile, source: str) -> Path | bytes:
        key = self._key(file)
        if not (found := self.get(key, source)):
            self._keep_reading(key, file)
        return found or self.get(key, source) or b""

    def reading(self, file: StoredFile) -> Reading:
        parsed = self.read(file)
        tables = {name: table_in(self.parquet(file, name)) for name in parsed.kind.tables}
        return Reading(parsed.kind, file.original_name, tables, **parsed.facts)

    def read_ahead(self, files: list[StoredFile]) -> list[Future[Any]]:
        """Have workers fill the cache, if there is much to read. Faults are left to `read`."""
        keys = {file: (self._raw, self._key(file)) for file in as_datasets(files)}
        unread = [file for file, (_, key) in keys.items() if not self.get(key, "facts")]
        with _asking:
            if sum(file.path.stat().st_size for file in unread) >= _BYTES_FOR_WORKERS:
                for file in (file for file in unread if keys[file] not in _ahead):
                    _ahead[keys[file]] = submit(_fill_cache, self._raw, file)
            return [_ahead[keys[file]] for file in unread if keys[file] in _ahead]

    def forget_others(self) -> None:
        """Drop what the cache holds of files that this reader has not seen, or from older code."""
        self._cache.keep_only(self._used)

    def get(self, key: str, part: str) -> Path | bytes | None:
        self._used.add(key)
        if (key, part) in self._unwritten:
            return self._unwritten[key, part][1]
        return self._cache.get(key, part)

    def recall(self, key: str, part: str) -> Any:
        entry = self.get(key, part)
        return entry and json.loads(entry if isinstance(entry, bytes) else entry.read_bytes())

    def note(self, key: str, part: str, value: object) -> None:
        self._put(key, part, "json", json.dumps(value, default=int).encode())

    def keep(self, key: str, source: str, rows: pa.Table) -> None:
        sink = pa.BufferOutputStream()
        pq.write_table(rows, sink, row_group_size=_ROWS_IN_A_GROUP, compression="zstd")
        self._put(key, source, "parquet", bytes(sink.getvalue()))

    def write_out(self) -> None:
        """Put in the cache what has been kept in memory."""
        for (key, part), (suffix, content) in list(self._unwritten.items()):
            if self._cache.put(key, part, suffix, content):
                del self._unwritten[key, part]

    def _put(self, key: str, part: str, suffix: str, content: bytes) -> None:
        self._used.add(key)
        if not (self.may_write and self._cache.put(key, part, suffix, content)):
            self._unwritten[key, part] = suffix, content

    def _key(self, file: StoredFile) -> str:
        # Readers refuse rows that lie too far ahead of this year.
        hashes = [(one.original_name, one.sha256) for one in (file, *file.beside)]
        # The folders of an unpacked dataset name its state and session.
        place = file.name if file.beside or file.name in pins() else ""
        self._used.add(key := key_for(__name__, date.today().year, place, file.stated, hashes))
        return key

    def _keep_reading(self, key: str, file: StoredFile, reading: Reading | None = None) -> Any:
        try:
            reading = reading or file.read()
        except InputError as refusal:
            found: dict[str, object] = {"refusal": str(refusal)}
        else:
            for source, rows in reading.tables.items():
                self.keep(key, source, rows)
            found = {"kind": reading.kind.name, "facts": reading.facts(), "states": reading.states}
        self.note(key, "facts", found)
        return found


def table_in(parquet: Path | bytes) -> pa.Table:
    return pq.ParquetFile(
        pa.BufferReader(parquet) if isinstance(parquet, bytes) else parquet
    ).read()


def _fill_cache(raw: Path, file: StoredFile) -> None:
    with suppress(InputError, OSError):
        reader = Reader(raw, may_write=True)
        reader.identity(file)
        reader.read(file)


def values_sha256(file: StoredFile) -> str | None:
    """The hash of the rows that we read, in single precision, which survives a copy as text."""
    try:
        rows = file.read().rows
    except InputError:
        return None
    rows = rows.astype(dict.fromkeys(rows.select_dtypes("float"), "float32"))
    text = rows.sort_values(list(rows)).to_csv(
        index=False, lineterminator="\n", float_format=lambda value: f"{value + 0.0:.9g}"
    )
    return hashlib.sha256(text.encode()).hexdigest()
