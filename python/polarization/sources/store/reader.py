"""Read a stored file once: its hash and its checked rows then come from the cache."""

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
import pyarrow.dataset as ds
import pyarrow.parquet as pq
from pyarrow.fs import LocalFileSystem

from polarization.common.errors import InputError
from polarization.common.parallel import submit
from polarization.sources.archives import is_tar_gz
from polarization.sources.kind import Kind, Reading
from polarization.sources.kinds import KINDS, SCHEMAS
from polarization.sources.store.cache import Cache, key_for
from polarization.sources.store.files import StoredFile, as_datasets
from polarization.sources.store.pins import Pin, pins

_PARQUET = ds.ParquetFileFormat()
# DuckDB holds a few row groups at a time, and a roll call's row lists all of its votes.
_ROWS_IN_A_GROUP = 1 << 14
_ORIGIN = pa.schema({"source_file": pa.string(), "precedence": pa.int32()})
# A worker takes a second or two to start, in which one core reads about this much.
_BYTES_FOR_WORKERS = 10 * 10**6
# What workers have been asked to read, by its store and its key.
_ahead: dict[tuple[Path, str], Future[Any]] = {}
_asking = threading.Lock()


@dataclass(frozen=True)
class Parsed:
    """A file that has been read. Its rows stay in Parquet until they are scanned."""

    file: StoredFile
    kind: Kind
    facts: Mapping[str, Any]
    # For each source, a file in the cache, or the same bytes if it could not be written.
    parquet: Mapping[str, Path | bytes]

    def reading(self) -> Reading:
        tables = {
            source: rows_of([self], source).to_table(columns=schema.names)
            for source, schema in self.kind.tables.items()
        }
        return Reading(self.kind, self.file.shown, tables, **self.facts)


def rows_of(files: list[Parsed], source: str) -> ds.Dataset:
    """What these files give to a source, with `source_file` and `precedence`. Typed if empty."""
    fragments = [
        _PARQUET.make_fragment(pa.py_buffer(rows))
        if isinstance(rows, bytes)
        else _PARQUET.make_fragment(str(rows), LocalFileSystem())
        for file in files
        if (rows := file.parquet.get(source))
    ]
    return ds.FileSystemDataset(fragments, pa.unify_schemas([SCHEMAS[source], _ORIGIN]), _PARQUET)


class Reader:
    """Only a build may write to the cache, so that a refused or dry `add` leaves no trace."""

    def __init__(self, raw: Path, *, may_write: bool = False) -> None:
        self._raw, self._may_write = raw.absolute(), may_write
        self._cache = Cache(self._raw.parent / "cache")
        self._used: set[str] = set()
        self._read: dict[StoredFile, Parsed] = {}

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
        if entry := self._cache.get(key, "content"):
            return str(json.loads(entry.read_bytes()))
        identity = content_hash(file.path, file.shown)
        self._keep(key, "content", "json", json.dumps(identity).encode())
        return identity

    def difference(self, file: StoredFile, pin: Pin) -> str:
        """How a file differs from its pin, or nothing."""
        try:
            if self.identity(file) == pin.identity:
                return ""
        except InputError as error:
            return str(error).removeprefix(f"{file.shown}: ").partition(". ")[0]
        return f"{'the SHA-256 of its content' if pin.content_sha256 else 'its SHA-256'} differs"

    def read(self, file: StoredFile) -> Parsed:
        if file not in self._read:
            self._read[file] = self._cached(file) or self._read_afresh(file)
        return self._read[file]

    def read_ahead(self, files: list[StoredFile]) -> list[Future[Any]]:
        """Have workers fill the cache, if there is much to read. Faults are left to `read`."""
        keys = {file: (self._raw, self._key(file)) for file in as_datasets(files)}
        unread = [file for file, (_, key) in keys.items() if not self._cache.get(key, "facts")]
        with _asking:
            if sum(file.path.stat().st_size for file in unread) >= _BYTES_FOR_WORKERS:
                for file in (file for file in unread if keys[file] not in _ahead):
                    _ahead[keys[file]] = submit(_fill_cache, self._raw, file)
            return [_ahead[keys[file]] for file in unread if keys[file] in _ahead]

    def forget_others(self) -> None:
        """Drop what the cache holds of files that this reader has not seen, or from older code."""
        self._cache.keep_only(self._used)

    def _key(self, file: StoredFile) -> str:
        # The name gives the reader's context and the precedence. Readers refuse rows that lie too
        # far ahead of this year.
        hashes = [one.sha256 for one in (file, *file.beside)]
        self._used.add(key := key_for(__name__, date.today().year, file.name, hashes))
        return key

    def _cached(self, file: StoredFile) -> Parsed | None:
        key = self._key(file)
        if not (entry := self._cache.get(key, "facts")):
            return None
        name, facts = json.loads(entry.read_bytes())
        kind = KINDS[name]
        parquet = {name: rows for name in kind.tables if (rows := self._cache.get(key, name))}
        return Parsed(file, kind, facts, parquet) if len(parquet) == len(kind.tables) else None

    def _read_afresh(self, file: StoredFile) -> Parsed:
        reading, key = file.read(), self._key(file)
        parquet = {
            source: self._keep(key, source, "parquet", _as_parquet(rows, file))
            for source, rows in reading.tables.items()
        }
        facts = json.dumps([reading.kind.name, reading.facts()], default=int)
        self._keep(key, "facts", "json", facts.encode())
        return Parsed(file, reading.kind, reading.facts(), parquet)

    def _keep(self, key: str, part: str, suffix: str, content: bytes) -> Path | bytes:
        return (self._may_write and self._cache.put(key, part, suffix, content)) or content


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


def _as_parquet(rows: pa.Table, file: StoredFile) -> bytes:
    for field, value in zip(_ORIGIN, (file.name, file.precedence), strict=True):
        rows = rows.append_column(field, pa.repeat(pa.scalar(value, field.type), len(rows)))
    sink = pa.BufferOutputStream()
    pq.write_table(rows, sink, row_group_size=_ROWS_IN_A_GROUP, compression="zstd")
    return bytes(sink.getvalue())
