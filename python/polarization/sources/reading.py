"""Tell what kind of file this is, and read it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import TypeAlias

import pandas as pd
import pyarrow as pa

from polarization.common.errors import InputError
from polarization.sources import archives
from polarization.sources.kind import FEATURE_KEY, FEATURES, Kind, Reading, Rows
from polarization.sources.kinds import KINDS
from polarization.sources.publishers.roll_calls import MIXED, NoVotesError
from polarization.sources.tabular import checks, headers, layout
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.formats import open_grids
from polarization.sources.tabular.grid import Grid
from polarization.sources.tabular.table import NoTableError

Tables: TypeAlias = Mapping[str, pd.DataFrame | pa.Table]
# What lies beside a publisher's tables is the publisher's too.
_PUBLISHERS_TABLE = r"(?i)(.*/)?((.*_)?bills|rollcalls)\.csv"


def read_file(path: Path, context: Context) -> Reading:
    """A file's checked rows. They depend on its bytes and its context, and on no other file."""
    kind, tables = _read_path(path, context) or _read_grids(path, context)
    typed = {source: _typed(tables.get(source), schema) for source, schema in kind.tables.items()}
    return Reading(kind, context.place, typed, context.release, context.notes, context.dropped)


def _read_path(path: Path, context: Context) -> tuple[Kind, Tables] | None:
    """A user's folder may hold the files of several publishers."""
    found: list[tuple[Kind, Tables]] = []
    empty = []
    for kind in (kind for kind in KINDS.values() if context.pinned_in in (None, kind.folder)):
        try:
            if kind.read_path and (rows := kind.read_path(path, context)) is not None:
                found.append((kind, _by_source(kind, rows)))
        except NoVotesError as error:
            empty.append(error)
        if found and (context.pinned_in or not archives.is_archive(path)):
            return found[0]
    if not found:
        if empty:
            raise empty[0]
        return None
    if archives.is_zip(path):
        context.skipped("other tables, which need adding by themselves", _others(path, context))
    return _joined(found, Grid.from_rows(context.place, []))


def _others(path: Path, context: Context) -> list[str]:
    inside = [PurePosixPath(inner) for inner in archives.paths(path, context.place)]
    theirs = {each.parent for each in inside if re.fullmatch(_PUBLISHERS_TABLE, str(each))}
    tables = (each for each in inside if each.suffix.lower() in (".csv", ".tsv", ".xlsx"))
    return [each.name for each in tables if each.parent not in theirs]


def _read_grids(path: Path, context: Context) -> tuple[Kind, Tables]:
    """Read every table, on every sheet. They must all be of one kind."""
    found: list[tuple[Kind, Tables]] = []
    refusals = []
    grids = headers.settled(open_grids(path, context.place), context.stated.columns, context.place)
    for grid in layout.split(grids):
        notes = len(context.notes)
        try:
            match = _read_grid(grid, context)
        except NoTableError as error:
            del context.notes[notes:]
            context.note(f"Skipped {error}")
            refusals.append(error)
            continue
        if match:
            found.append(match)
        elif len(grid):
            part = grid.part or grid.where(grid.lines[0])
            context.skipped("a part with no table of states", [part])
    if not found:
        raise next(iter(refusals), None) or headers.of_no_kind(grids, context.place)
    return _joined(found, replace(grid, place=context.place))


def _joined(found: list[tuple[Kind, Tables]], whole: Grid) -> tuple[Kind, Tables]:
    kind = found[0][0]
    if len(found) == 1:
        return found[0]
    if other := next((other for other, _ in found if other is not kind), None):
        if any(each.tables != MIXED.tables for each, _ in found):
            raise InputError(
                f"{whole.place}: one part is {kind.title} and another is {other.title}. "
                "Save each as a file."
            )
        kind = MIXED
    if kind.join:
        return kind, _by_source(kind, kind.join([tables for _, tables in found]))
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
