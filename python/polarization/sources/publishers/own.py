"""Any table of states, years and numbers: a user's own, or BEA's, KFF's or the Census Bureau's."""

import re
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from polarization.sources.kind import FEATURES, Kind
from polarization.sources.tabular import cells, features, layout, places
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.features import Column
from polarization.sources.tabular.grid import Grid, slug
from polarization.sources.tabular.table import NoTableError, Table

LABEL_HEADERS = (
    *("feature", "variable", "indicator", "measure", "metric", "series", "name"),
    *("description", "question", "varname", "indicator_name", "series_name"),
)
VALUE_HEADERS = ("value", "values", "val", "estimate", "data_value", "datavalue")
_COUNTY_HEADER = r"county|county_(name|fips|code)|countyfp"
# Codes that publishers put beside the figures.
_CODE_HEADER = r"sumlev|region|division|line_?code|icpsr|state_(ic|cen)|code|id"
# What browsers and spreadsheets call a download or a sheet, which says nothing of its figures.
_STOCK_NAME = r"((raw_)?data|table|download|export|sheet)?[_\d]*"


def read(
    grid: Grid, context: Context, aliases: Mapping[str, str] | None = None
) -> pd.DataFrame | None:
    """`aliases` gives the built-in feature that a publisher's column or label stands for."""
    table = layout.find_table(grid)
    if table is None or table.state_column is None:
        return None
    for index, name in enumerate(table.slugs):
        if re.fullmatch(_COUNTY_HEADER, name):
            raise table.header_error(
                f'"{table.header[index]}" shows county rows. Bring a table of whole states.',
                NoTableError,
            )
    table, states = table.state_rows(table.state_column, context)
    columns, labels = _columns_and_labels(table, states, context)

    def renamed(name: str) -> str:
        return features.feature_name((aliases or {}).get(slug(name), name))

    columns = {index: Column(renamed(name), year) for index, (name, year) in columns.items()}
    labels = None if labels is None else cells.by_value(labels, renamed)
    return features.long_rows(table, states, context, columns, labels)


def _columns_and_labels(
    table: Table, states: pd.Series, context: Context
) -> tuple[dict[int, Column], pd.Series | None]:
    """The columns of figures, and each row's feature if the rows name it."""
    dated = {}
    if table.year_column is None:
        splits = {i: cells.split_year(table.header[i]) for i in features.unread(table, ())}
        dated = {i: Column(*found) for i, found in splits.items() if found}
    by_year = any(not column.name for column in dated.values())
    value = None if by_year else table.index(*VALUE_HEADERS)
    label = _label_column(table, states, is_expected=by_year or value is not None)

    if by_year:
        name = "" if label is not None else _table_name(table, context)
        columns = {i: Column(column.name or name, column.year) for i, column in dated.items()}
        features.note_unread(table, context, {label, *columns})
    elif label is not None and value is not None:
        columns = {value: Column()}
        features.note_unread(table, context, {label, value})
    else:
        columns = _wide_columns(table, context, label, dated)
    return columns, None if label is None else _labels(table, label)


def _wide_columns(
    table: Table, context: Context, label: int | None, dated: dict[int, Column]
) -> dict[int, Column]:
    """A column for each feature or, as in `turnout_2016`, for each feature and year."""
    numbers = features.number_columns(table, context, {label})
    codes = [i for i in numbers if re.fullmatch(_CODE_HEADER, table.slugs[i])]
    if dated or codes == numbers:
        context.skipped("columns of codes", (table.header[i] for i in codes))
        numbers = [i for i in numbers if i not in codes]
    if not numbers:
        raise table.header_error("no named column holds numbers.", NoTableError)
    if dated.keys() & numbers:
        context.note("Took years from the columns' names.")
    columns = {i: Column(table.header[i]) for i in numbers}
    undated = {table.slugs[i] for i in numbers if i not in dated}
    for index in dated.keys() & numbers:
        name, year = dated[index]
        # Beside `votes`, `votes2012` is another feature, and may be for the same year.
        columns[index] = Column(table.header[index] if slug(name) in undated else name, year)
    return columns


def _label_column(table: Table, states: pd.Series, is_expected: bool) -> int | None:
    """The column that names each row's feature.

    It is expected where the columns do not. Otherwise it must be needed to tell the rows apart.
    """
    headed = [
        index
        for name in LABEL_HEADERS
        if (index := table.index(name)) not in (None, table.state_column) and index is not None
        # One headed "name" may only name its state.
        if name != "name" or not all(map(places.resolve, table.text(index).unique()))
    ]
    year = table.year_column
    keys = pd.DataFrame({"state": states, "year": "" if year is None else table.text(year)})
    is_needed = keys.duplicated().any()
    if not is_needed and states.nunique() > 1:
        # A description that differs from state to state is of the state, and names no feature.
        headed = [
            index
            for index in headed
            if table.slugs[index] != "description" or _is_shared(table.text(index), states)
        ]
    if headed and is_expected:
        return headed[0]
    if not is_needed:
        return None
    first_row = [cell.strip() for cell in table.grid.row(table.rows[0])]
    words = [
        i
        for i in features.unread(table, ())
        if any(map(str.isalpha, "".join(first_row[i : i + 1])))
    ]
    for index in words if is_expected else headed:
        labels = table.text(index)
        if _is_shared(labels, states) and not keys.assign(label=labels).duplicated().any():
            return index
    return None


def _is_shared(labels: pd.Series, states: pd.Series) -> bool:
    """Every state has the same features, but not the same cities."""
    return bool(states.groupby(labels.array).nunique().mean() > states.nunique() / 2)


def _labels(table: Table, index: int) -> pd.Series:
    text = table.text(index)
    cells.refuse_first(table.grid, text == "", lambda _: "the feature has no name.")
    if (line := table.index("linecode", "line_code")) is None:
        return text
    # BEA ends a description with its footnotes, as in "2/", and gives one description to several
    # units and lines.
    text = text.str.replace(r"(\s+\d+/)+$", "", regex=True)
    if (unit := table.index("unit")) is not None:
        text = text.where(text.str.endswith(")"), text + " (" + table.text(unit) + ")")
    codes = table.text(line)
    return text.mask(codes.groupby(text.array).transform("nunique") > 1, text + ", line " + codes)


def _table_name(table: Table, context: Context) -> str:
    """The feature of a table whose columns are years, from whatever names this table alone."""
    title = " ".join(table.title)
    # KFF writes "Title: Widgets, 2011-2018 | KFF" and then "Timeframe: ...".
    if kff := re.match(r"Title: (.*?)(,? \d{4} ?[-–] ?\d{4})?( \|.*| Timeframe:.*|$)", title):
        title = kff[1]
    sheet = re.sub(r"(?i)\.(csv|tsv|json)$", "", table.grid.part)
    names = {"file": Path(context.name).stem, "sheet": sheet, "title": title}
    order = ["file", "title"]
    if kff or table.grid.shares_sheet:
        order = ["title", "sheet", "file"]
    elif table.grid.is_one_of_many:
        order = ["sheet", "title", "file"]
    origin = next((at for at in order if not re.fullmatch(_STOCK_NAME, slug(names[at]))), "file")
    name = names[origin]
    context.note(f'Named the feature "{name}" after the {origin}, since the columns are years.')
    return name


KINDS = (
    Kind(
        "own_features",
        "a table of your own features",
        "own",
        {"own_features": FEATURES},
        read_grid=read,
    ),
)
