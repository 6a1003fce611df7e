"""Write the public tables to `exports/<target>/`, as DuckDB, Parquet and CSV, and open them."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from polarization.common.errors import InputError
from polarization.common.keys import key_for
from polarization.common.paths import DATABASE, export_dir
from polarization.common.sql import identifier
from polarization.export.database import Copy, PublicTable, write_database
from polarization.export.draft import Draft
from polarization.export.folder import replacing
from polarization.export.spreadsheet import write_relation_csv
from polarization.export.written import RECORD
from polarization.skipping.ledger import Ledger, relation

_ROWS_IN_A_GROUP = 1 << 19


def open_export(target: str) -> duckdb.DuckDBPyConnection:
    path = export_dir(target) / DATABASE
    if not path.is_file():
        steps = (
            "`polarization build --sample`"
            if target == "sample"
            else f"`polarization fetch` and `polarization build{' --open' * (target == 'open')}`"
        )
        raise InputError(f"{path} does not exist yet. Run {steps} first.")
    return duckdb.connect(path, read_only=True)


def export_warehouse(
    ledger: Ledger, tables: list[PublicTable], folder: Path, write_extras: Callable[[Draft], None]
) -> list[str]:
    """Replace the export in `folder`, whole or not at all, and name its files.

    `tables` must include `build_info` and `source_files`.
    """
    names = {table.name: (table.schema, table.name) for table in tables}
    about = next(table for table in tables if table.name == "build_info").columns.get("dataset", "")
    with ledger.cursor() as warehouse:
        [(dataset,)] = warehouse.sql(
            f"select dataset from {relation(names['build_info'])}"
        ).fetchall()
        files = f"select distinct sha256 from {relation(names['source_files'])} where sha256 != ''"
        inputs = sorted(digest for (digest,) in warehouse.sql(files).fetchall())
    with replacing(folder) as place, ThreadPoolExecutor(2) as pool:
        draft = Draft(place, folder.resolve(), ledger, names)
        copies = [Copy.of(table, draft, dataset, about) for table in tables]
        # The files of our tables come from the warehouse, so that they need not wait. One thread
        # writes them, the largest first, and this one helps when the report is done.
        ours = sorted((c for c in copies if c.key), key=lambda c: -draft.content(c.table.name).rows)
        waiting = iter(ours)
        written = pool.submit(_write_ours, draft, waiting)
        write_database(draft, copies, inputs)
        write_extras(draft)
        with draft.open() as export:
            # From the export's own copy, so that a user's view is run once.
            for copy in (copy for copy in copies if not copy.key):
                _write_files(draft, copy, export.sql(f"from {identifier(copy.table.name)}"))
        _write_ours(draft, waiting)
        written.result()
        draft.note_files(pool)
        return [RECORD, *sorted(path.name for path in place.iterdir())]


def _write_ours(draft: Draft, copies: Iterator[Copy]) -> None:
    with draft.ledger.cursor() as warehouse:
        for copy in copies:
            _write_files(draft, copy, warehouse.sql(copy.query))


def _write_files(draft: Draft, copy: Copy, rows: duckdb.DuckDBPyRelation) -> None:
    name, key = copy.table.name, copy.key and key_for(__name__, copy.key, copy.parts)
    if not draft.keeps(f"{name}.parquet", key):
        _write_parquet(rows, copy, draft.folder / f"{name}.parquet")
    if copy.table.has_csv and not draft.keeps(f"{name}.csv", key):
        write_relation_csv(rows, draft.folder / f"{name}.csv")


def _write_parquet(rows: duckdb.DuckDBPyRelation, copy: Copy, path: Path) -> None:
    """Descriptions go on the fields for Arrow, and in the file's own metadata for other readers."""
    batches, described = rows.to_arrow_reader(_ROWS_IN_A_GROUP), copy.described
    schema = pa.schema(
        [
            column.with_metadata({"description": described[column.name]})
            for column in batches.schema
        ],
        {"description": copy.table.description, "columns": json.dumps(described)},
    )
    # Finding the least and the greatest of each text would take longer than writing it.
    ranged = [own.name for own in schema if own.name == "state" or own.type != pa.string()]
    with pq.ParquetWriter(path, schema, write_statistics=ranged) as file:
        for batch in batches:
            file.write_batch(batch.cast(schema))
