"""Write the public tables to `exports/<target>/`: one DuckDB file, and Parquet and CSV."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from polarization.common.errors import InputError
from polarization.common.paths import DATABASE, export_dir
from polarization.warehouse.folder import replacing
from polarization.warehouse.spreadsheet import write_relation_csv
from polarization.warehouse.sql import identifier, literal

_ROWS_IN_A_GROUP = 1 << 19
# How to write each file, or set of files, that an export holds beside its tables.
Extras = dict[str, Callable[[duckdb.DuckDBPyConnection, Path], None]]


@dataclass(frozen=True)
class PublicTable:
    name: str
    schema: str = "main"
    description: str = ""
    # Descriptions, by column name.
    columns: dict[str, str] = field(default_factory=dict)
    has_csv: bool = True

    @property
    def relation(self) -> str:
        return f"{identifier(self.schema)}.{identifier(self.name)}"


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
    warehouse: duckdb.DuckDBPyConnection, tables: list[PublicTable], folder: Path, extras: Extras
) -> None:
    """Replace the export in `folder`, whole or not at all. `tables` must include `build_info`."""
    with replacing(folder) as draft:
        _write_database(warehouse, tables, draft / DATABASE)
        with (
            duckdb.connect(draft / DATABASE, read_only=True) as export,
            ThreadPoolExecutor(1) as pool,
        ):
            # The tables are DuckDB's work and the extras are Python's, so each has a core.
            files = pool.submit(_write_files, export.cursor(), tables, draft)
            for name, write in extras.items():
                write(export, draft / name)
            files.result()


def _write_files(export: duckdb.DuckDBPyConnection, tables: list[PublicTable], draft: Path) -> None:
    for table in tables:
        _write_parquet(export, table, draft / f"{table.name}.parquet")
        if table.has_csv:
            rows = export.sql(f"from {identifier(table.name)}")
            write_relation_csv(rows, draft / f"{table.name}.csv")


def _write_parquet(export: duckdb.DuckDBPyConnection, table: PublicTable, path: Path) -> None:
    """Descriptions go on the fields for Arrow, and in the file's own metadata for other readers."""
    comments = """select column_name, coalesce(comment, '') from duckdb_columns()
        where table_name = ? and not internal order by column_index"""
    described = dict(export.execute(comments, [table.name]).fetchall())
    rows = export.sql(f"from {identifier(table.name)}").to_arrow_reader(_ROWS_IN_A_GROUP)
    schema = pa.schema(
        [column.with_metadata({"description": described[column.name]}) for column in rows.schema],
        {"description": table.description, "columns": json.dumps(described)},
    )
    with pq.ParquetWriter(path, schema) as file:
        for batch in rows:
            file.write_batch(batch.cast(schema))


def _write_database(
    warehouse: duckdb.DuckDBPyConnection, tables: list[PublicTable], path: Path
) -> None:
    build_info = next(table for table in tables if table.name == "build_info")
    # BI drivers lag: DuckDB 2's own format opens in no 1.x client.
    warehouse.execute(f"attach {literal(str(path))} as new_export (storage_version 'v1.0.0')")
    try:
        with warehouse.cursor() as copying:
            copying.begin()
            for table in tables:
                _copy_table(copying, table, build_info)
            copying.commit()
        # Detaching does this too, but must not be the step that finds the disk full.
        warehouse.execute("checkpoint new_export")
    finally:
        warehouse.execute("detach database if exists new_export")


def _copy_table(
    warehouse: duckdb.DuckDBPyConnection, table: PublicTable, build_info: PublicTable
) -> None:
    """Copy a table with its descriptions, adding `dataset` where it has none."""
    names = warehouse.sql(f"from {table.relation}").columns
    selected = [identifier(name) for name in names]
    described = {name.lower(): text for name, text in table.columns.items()}
    if "dataset" not in map(str.lower, names):
        selected.append(f"(select dataset from {build_info.relation}) as dataset")
        names.append("dataset")
        described["dataset"] = build_info.columns.get("dataset", "")

    copy = f"new_export.main.{identifier(table.name)}"
    warehouse.execute(f"create table {copy} as select {', '.join(selected)} from {table.relation}")
    comments = {f"column {copy}.{identifier(name)}": described.get(name.lower()) for name in names}
    for subject, text in {f"table {copy}": table.description, **comments}.items():
        if text:
            warehouse.execute(f"comment on {subject} is {literal(text)}")
