"""Which files of an export folder we wrote. Those are the only ones that we may delete."""

import io
import json
from collections.abc import Iterable
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from polarization.common.paths import DATABASE, sha256
from polarization.common.sql import identifier
from polarization.export.spreadsheet import write_csv

# Each export holds this list of its files, with their hashes.
RECORD = ".polarization-files.json"
# DuckDB's log of changes that a program has made, and that the database file does not hold yet.
WAL = f"{DATABASE}.wal"


def write_record(folder: Path, names: Iterable[str], path: Path) -> None:
    hashes = {name: sha256(folder / name) for name in sorted(names)}
    path.write_text(json.dumps(hashes, indent=2), encoding="utf-8")


def recorded(folder: Path) -> dict[str, str]:
    return dict(json.loads((folder / RECORD).read_bytes()))


def written_files(folder: Path) -> set[str]:
    """The names of the files that are still as we wrote them. One that was edited is the user's."""
    files = {path.name for path in folder.iterdir() if path.is_file() and not path.is_symlink()}
    if WAL in files:
        files.discard(DATABASE)
    try:
        hashes = recorded(folder)
    except (FileNotFoundError, TypeError, ValueError):
        return files & _unlisted_files(folder)
    return {name for name in files & hashes.keys() if sha256(folder / name) == hashes[name]}


def _unlisted_files(folder: Path) -> set[str]:
    """The files of an export that has no list of them, as 0.1.0's had none.

    A name proves nothing, so each file must hold what the export's own database would give.
    Nothing can show that for its report, which is therefore kept as the user's.
    """
    try:
        with duckdb.connect(folder / DATABASE, read_only=True) as export:
            export.table("build_info")
            names = export.sql("select table_name from information_schema.tables").fetchall()
            copies = [_true_copies(export, name, folder) for (name,) in names]
    except duckdb.Error:
        return set()
    files = set().union(*copies)
    # A table with no copy is one that the user has made or changed in the database.
    if all(copies):
        files.add(DATABASE)
    return files


def _true_copies(export: duckdb.DuckDBPyConnection, table: str, folder: Path) -> set[str]:
    rows = export.sql(f"from {identifier(table)}").to_arrow_table()
    frame = rows.to_pandas(integer_object_nulls=True)
    csv, parquet, copies = folder / f"{table}.csv", folder / f"{table}.parquet", set()
    text = io.StringIO()
    write_csv(frame, text)
    if csv.is_file() and csv.read_bytes() == text.getvalue().encode():
        copies.add(csv.name)
    try:
        if pq.ParquetFile(parquet).read().to_pandas(integer_object_nulls=True).equals(frame):
            copies.add(parquet.name)
    except (OSError, pa.ArrowInvalid):
        pass
    return copies
