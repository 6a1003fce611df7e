"""State tables of opinion: Yale's climate estimates and Gallup's religiosity."""

import pandas as pd

from polarization.common.reference import seed
from polarization.sources.kind import feature_kind
from polarization.sources.publishers import own
from polarization.sources.tabular import cells, features, layout
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.features import Column
from polarization.sources.tabular.grid import Grid
from polarization.sources.tabular.table import Table

_PLACE = {"geoname", "geo_name"}
_BELIEF = "pct_climate_belief"
_RELIGION = dict.fromkeys(
    ("very_religious", "relig_high", "very_religious_americans"), "pct_very_religious"
) | dict.fromkeys(
    ("nonreligious", "non_religious", "not_religious", "relig_low", "nonreligious_americans"),
    "pct_nonreligious",
)


def read_climate(grid: Grid, context: Context) -> pd.DataFrame | None:
    """Yale's single-year files have a column a question; its series has a column a year."""
    table = Table.find(grid, lambda names: names & _PLACE and names & {"happening", "varname"})
    if table is None:
        return None
    if (level := table.index("geotype", "geo_type")) is None:
        return own.read(grid, context, {"happening": _BELIEF})
    levels = table.text(level)
    is_state = levels.str.lower().str.startswith("state")
    if not is_state.any():
        raise table.header_error("the file has no state rows, only counties or other areas.")
    context.skipped("rows for other areas than states", levels[~is_state].unique())
    context.note(
        'Of Yale\'s questions, read only "happening". For others, add the state rows without the '
        f'"{table.header[level]}" column.'
    )
    table = table.keep(is_state)
    if (question := table.index("varname")) is None:
        columns = {table.need("happening"): Column(_BELIEF)}
    else:
        table = table.keep(table.text(question).str.lower() == "happening")
        years = enumerate(map(cells.year_of, table.header))
        columns = {index: Column(_BELIEF, year) for index, year in years if year}
        if not columns:
            raise table.header_error("no column is headed by a year.")
    table, states = table.state_rows(table.need(*sorted(_PLACE)), context)
    return features.long_rows(table, states, context, columns)


def read_religion(grid: Grid, context: Context) -> pd.DataFrame | None:
    """A table with one of Gallup's columns. Its other columns are features like any other."""
    table = layout.find_table(grid)
    if table is None or not _RELIGION.keys() & table.slugs or table.state_column is None:
        return None
    if f"religion/{context.name}" not in set(seed("pinned_files").path):
        return own.read(grid, context, _RELIGION)
    # One of these is a textbook's table of 135 columns, pinned for these two alone.
    table, states = table.state_rows(table.state_column, context)
    columns = {
        i: Column(_RELIGION[name]) for i, name in enumerate(table.slugs) if name in _RELIGION
    }
    features.note_unread(table, context, columns)
    return features.long_rows(table, states, context, columns)


KINDS = (
    feature_kind("climate", "Yale climate opinion", read_climate),
    feature_kind("religion", "religiosity by state", read_religion),
)
