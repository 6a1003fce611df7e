"""Tell what kind of file this is, and read it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import pandas as pd
import pyarrow as pa

from polarization.common.errors import InputError
from polarization.sources.kind import FEATURE_KEY, FEATURES, Kind, Reading, Rows
from polarization.sources.kinds import KINDS
from polarization.sources.tabular import checks, layout
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.formats import open_grids
from polarization.sources.tabular.grid import Grid
from polarization.sources.tabular.table import NoTableError

Tables: TypeAlias = Mapping[str, pd.DataFrame | pa.Table]


def read_file(path: Path, context: Context) -> Reading:
    """A file's checked rows. They depend on its bytes and its context, and on no other file."""
    kind, tables = _read_path(path, context) or _read_grids(path, context)
    typed = {source: _typed(tables.get(source), schema) for source, schema in kind.tables.items()}
    return Reading(
        kind, context.place, typed, context.year, context.release, context.notes, context.dropped
    )


def _read_path(path: Path, context: Context) -> tuple[Kind, Tables] | None:
    for kind in KINDS.values():
        if kind.read_path and (rows := kind.read_path(path, context)) is not None:
            return kind, _by_source(kind, rows)
    return None


def _read_grids(path: Path, context: Context) -> tuple[Kind, Tables]:
    """Read every table of states, on every sheet. They must all be of one kind."""
    found: list[tuple[Kind, Tables]] = []
    years: set[int | None] = set()
    refusals = []
    for grid in layout.split(open_grids(path, context.place)):
        context.year, notes = None, len(context.notes)
        try:
            match = _read_grid(grid, context)
        except NoTableError as error:
            del context.notes[notes:]
            context.note(f"Skipped {error}")
            refusals.append(error)
            continue
        if match:
            found.append(match)
            years.add(context.year)
        elif len(grid):
            part = grid.part or grid.where(grid.lines[0])
            context.skipped("a part with no table of states", [part])
    if not found:
        raise next(iter(refusals), None) or InputError(
            f"{context.place}: found no table of states in the first 60 rows. It needs a header, "
            'a column named "state", and at least one column of numbers.'
        )
    # The stored name keeps this year, and gives it back to the build as --year.
    years -= {None}
    context.year = years.pop() if len(years) == 1 else context.given_year if years else None
    return found[0] if len(found) == 1 else _joined(found, replace(grid, place=context.place))


def _joined(found: list[tuple[Kind, Tables]], whole: Grid) -> tuple[Kind, Tables]:
    kind = found[0][0]
    if other := next((other for other, _ in found if other is not kind), None):
        raise InputError(
            f"{whole.place}: one part is {kind.title} and another is {other.title}. "
            "Save each as a file."
        )
    joined: dict[str, pd.DataFrame] = {}
    for source, schema in kind.tables.items():
        if parts := [tables[source] for _, tables in found if source in tables]:
            key = FEATURE_KEY if schema == FEATURES else () if joined else kind.key
            rows = pd.concat(parts)
            joined[source] = checks.one_per_key(whole, rows, list(key)) if key else rows
    return kind, joined


def _read_grid(grid: Grid, context: Context) -> tuple[Kind, Tables] | None:
    for kind in KINDS.values():
        if kind.read_grid and (rows := kind.read_grid(grid, context)) is not None:
            return kind, _by_source(kind, rows)
    return None


def _by_source(kind: Kind, rows: Rows) -> Tables:
    return {next(iter(kind.tables)): rows} if isinstance(rows, pd.DataFrame) else rows


def _typed(rows: pd.DataFrame | pa.Table | None, schema: pa.Schema) -> pa.Table:
    if rows is None or not len(rows):
        return schema.empty_table()
    columns = [
        pa.array(rows[name], from_pandas=True) if isinstance(rows, pd.DataFrame) else rows[name]
        for name in schema.names
    ]
    return pa.table(columns, names=schema.names).cast(schema)
