"""What an export must know of version 0.1.0's: where `dataset` stood, and which files it wrote."""

import io
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from polarization.paths import DATABASE
from polarization.spreadsheet import write_csv
from polarization.sql import identifier

# The export appends `dataset` to a table that has none. Once a table is released that column keeps
# its position, and later columns follow it. Add a table here before it gains a column.
COLUMNS_BEFORE_DATASET = {
    "chamber_composition": 9,
    "chamber_rankings": 15,
    "filling_scores": 7,
    "nowcast_backtest": 19,
    "nowcast_coverage": 12,
    "nowcast_scores": 15,
    "nowcast_summary": 10,
}


def unlisted_files(folder: Path) -> set[str]:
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
