"""Long rows of `state, year, feature, value` from a table's columns of numbers."""

import re
from collections.abc import Container, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarization.common.reference import feature_ranges
from polarization.sources.tabular import checks, figures
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import slug
from polarization.sources.tabular.table import STATE_HEADERS, Table

_UNNAMED = r"|unnamed_\d+|index|index_level_0|footnotes?"


class Column(NamedTuple):
    """What a column's header says of its values. What it does not say, each row must."""

    name: str = ""
    year: int | None = None


def feature_name(text: str) -> str:
    """A built-in feature however it is spelt; any other name as the user wrote it."""
    return slug(text) if slug(text) in feature_ranges() else " ".join(text.split())


def unread(table: Table, read: Container[int | None]) -> list[int]:
    """The columns that are neither among those read, nor a state's or a year's."""
    return [
        index
        for index, name in enumerate(table.slugs)
        if index not in read
        and index not in (table.state_column, table.year_column)
        and name not in STATE_HEADERS
        and (table.year_column is None or name != table.slugs[table.year_column])
    ]


def note_unread(table: Table, context: Context, read: Container[int | None]) -> None:
    context.skipped("other columns", filter(None, (table.header[i] for i in unread(table, read))))


def number_columns(table: Table, context: Context, read: Container[int | None] = ()) -> list[int]:
    """The named columns that are mostly numbers. A stray word in one is refused later."""
    indexes = unread(table, read)
    block = table.block(indexes)
    block = block[figures.bare(block.text) != ""]
    shares = figures.looks_numeric(block.text).groupby(block.column).mean().to_dict()
    columns, skipped = [], []
    for index in indexes:
        header = table.header[index]
        is_unnamed = re.fullmatch(_UNNAMED, table.slugs[index]) and header != "%"
        if shares.get(index, 0) >= 0.5 and not is_unnamed:
            columns.append(index)
        elif header or index in shares:
            skipped.append(header or f"column {index + 1}")
    context.skipped("columns with no name or no numbers", skipped)
    return columns


def ranges_of(names: Mapping[int, str]) -> figures.Ranges:
    """A built-in feature's range settles a number such as `1,234`."""
    return {i: feature_ranges()[name] for i, name in names.items() if name in feature_ranges()}


def long_rows(
    table: Table,
    states: pd.Series,
    context: Context,
    columns: Mapping[int, Column],
    labels: pd.Series | None = None,
) -> pd.DataFrame:
    """Checked rows. A feature is named by its row's label, its column, or both."""
    names = {index: column.name for index, column in columns.items()}
    block = table.block(columns)
    values = figures.parse(table.grid, table.header, block, ranges_of(names), context)
    row, column = block.row.to_numpy(), block.column.to_numpy()

    year_of_column = np.zeros(len(table.header), dtype="int16")
    year_of_column[list(columns)] = [column.year or 0 for column in columns.values()]
    years = year_of_column[column]
    if not all(column.year for column in columns.values()):
        years = np.where(years > 0, years, table.years(context).to_numpy()[row])

    width = len(table.header)
    label_codes, label_names = ([0] * len(states), [""]) if labels is None else pd.factorize(labels)
    codes, pairs = pd.factorize(np.asarray(label_codes)[row] * width + column)
    joined = (
        ": ".join(filter(None, (label_names[at // width], names[at % width]))) for at in pairs
    )
    rows = pd.DataFrame(
        {
            "state": states.array.take(row),
            "year": years,
            "feature": pd.Categorical(list(map(feature_name, joined))).take(codes),
            "value": values.to_numpy(),
        },
        index=block.line.to_numpy(),
        copy=False,
    )
    return checks.feature_rows(table.grid, rows, context, block.text.str.endswith("%").to_numpy())
