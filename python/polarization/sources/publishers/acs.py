"""American Community Survey 1-year tables, in each layout that the Census Bureau has served."""

import re
from datetime import date

import pandas as pd

from polarization.common.errors import InputError
from polarization.common.reference import feature_ranges
from polarization.sources.kind import feature_kind
from polarization.sources.publishers import acs_labels
from polarization.sources.publishers.acs_labels import Recipe
from polarization.sources.tabular import cells, checks, features, places
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.features import Column
from polarization.sources.tabular.grid import Grid, NumberedRow
from polarization.sources.tabular.table import NoTableError, Table

_TABLE = r"DP0\d|S\d{4}|[BC]\d{5}[A-I]?"
_VARIABLE = re.compile(
    rf"({_TABLE})(_C\d\d)?_\d{{3,4}}P?E|H[CD]\d\d_(EST_)?V[CD]\d+", re.IGNORECASE
)
_THEIRS = rf"({_TABLE})_|H[CD]\d\d_|geo[._]|popgroup|race_ethnic|ucgid|sumlev|region$|division$"
_FIRST_YEAR = 2005
_SMALLER_AREAS = ("county", "tract", "place", "congressional_district")


def read(grid: Grid, context: Context) -> pd.DataFrame | None:
    if view := Table.find(grid, lambda names: "label_grouping" in names):
        grid = _turn_table_view(view)
        table = Table.at(grid, 0)
        labels: list[str] | None = table.header
    elif found := Table.find(grid, lambda names: any(map(_VARIABLE.fullmatch, names))):
        table, labels = _split_labels(found)
    elif found := Table.find(
        grid, lambda names: {"geography", "id"} <= names or "geographic_area_name" in names
    ):
        table, labels = found, found.header
        if not any("!!" in label or "; " in label for label in found.header):
            return None
    else:
        _check_long_form(grid, context)
        return None

    name = f"{grid.part} {context.name}"
    if re.search(r"(?i)ACS[A-Z]*[35]Y|_[35]YR_|acs[35]\b", name):
        raise InputError(
            f"{grid.place}: these are multi-year estimates. Download the 1-year table."
        )
    table, states = _whole_states(table, context)
    year = _year(table, labels or [], name, context)
    named = re.search(rf"(?i)(?<![a-z0-9])({_TABLE})(?![a-z0-9])", name)
    ids = [header.upper() for header in table.header]
    tables = [
        match[1].upper() if (match := re.match(rf"({_TABLE})_", id_) or named) else ""
        for id_ in ids
    ]
    recipes = acs_labels.by_label(labels, tables) if labels else acs_labels.by_id(ids, tables, year)
    if not recipes:
        raise table.header_error(_why_nothing(bool(labels), any(tables), year))
    rows = _values(table, recipes).assign(state=states, year=year)
    if not labels and (added := _added_columns(table, context)):
        columns = {index: Column(table.header[index], year) for index in added}
        rows = pd.concat([rows, features.long_rows(table, states, context, columns)])
    return checks.feature_rows(grid, rows, context)


def _added_columns(table: Table, context: Context) -> list[int]:
    """Columns of numbers that a user has put beside the Census Bureau's."""
    theirs = {i for i, name in enumerate(table.header) if re.match(_THEIRS, name, re.IGNORECASE)}
    return features.number_columns(table, context, theirs)


def _check_long_form(grid: Grid, context: Context) -> None:
    """tidycensus gives a row for each id, and does not say which survey. Ids stay the names."""
    table = Table.find(grid, lambda names: "variable" in names and names & {"estimate", "value"})
    if table is None:
        return
    text = table.text(table.need("variable"))
    ids = text[text.str.fullmatch(rf"({_TABLE})(_C\d\d)?_\d{{3,4}}P?E?", case=False)]
    if ids.empty:
        return
    if table.year_column is not None:
        years = cells.by_value(table.text(table.year_column), cells.year_of)[ids.index]
        moves = (years.groupby(ids.array).transform("nunique") > 1) & ids.str.match("(?i)DP|S")
        if moves.any():
            raise table.header_error(
                f"{ids[moves].iloc[0]} is given for several years, but the ids of profiles and "
                "subject tables move, so it may mean two things. Look each up for its year, and "
                'put a name of your own in the "variable" column.'
            )
    context.note(
        "Kept the Census Bureau's ids as names. An id can mean something else in another year: "
        "name each variable yourself before you add more years."
    )


def _split_labels(table: Table) -> tuple[Table, list[str] | None]:
    """Downloads have a second header of labels under the ids. The API's answers have none."""
    if len(table.rows):
        second = [cell.strip() for cell in table.grid.row(table.rows[0])]
        if any(re.search(r"(?i)estimate|percent|geograph", cell) for cell in second):
            labels = (second + [""] * len(table.header))[: len(table.header)]
            return table.keep(pd.Series(table.rows != table.rows[0])), labels
    return table, None


def _turn_table_view(view: Table) -> Grid:
    """data.census.gov's table view has a column a place and nests its rows by indent."""
    label = view.need("label_grouping")
    areas: dict[str, dict[str, str]] = {}
    outline: list[tuple[int, str]] = []
    for position in view.rows:
        row = view.grid.row(position)
        text = row[label] if label < len(row) else ""
        indent = len(text) - len(text.lstrip())
        outline = [*(step for step in outline if step[0] < indent), (indent, text.strip())]
        for heading, cell in zip(view.header, row, strict=False):
            area, _, statistic = heading.partition("!!")
            if statistic:
                path = "!!".join([statistic, *(step for _, step in outline)])
                areas.setdefault(area, {})[path] = cell
    if not any(map(places.is_named_place, areas)):
        shown = ", ".join(list(areas)[:3]) or "no place"
        raise view.header_error(
            f"the table covers {shown} and no whole state. Choose all states as the geography."
        )
    labels = list(dict.fromkeys(path for figures in areas.values() for path in figures))
    rows: list[NumberedRow] = [(0, ["name", *labels])]
    for number, (area, figures) in enumerate(areas.items(), 1):
        rows.append((number, [area, *(figures.get(path, "") for path in labels)]))
    return Grid.from_rows(view.grid.place, rows, view.grid.separator, view.grid.part, unit="place")


def _whole_states(table: Table, context: Context) -> tuple[Table, pd.Series]:
    if (smaller := table.index(*_SMALLER_AREAS)) is not None:
        raise table.header_error(
            f'"{table.header[smaller]}" shows county rows or smaller. Download whole states.'
        )
    if (group := table.index("popgroup", "popgroup_id", "race_ethnic_group")) is not None:
        is_everyone = table.text(group).str.fullmatch(r"0*1(\.0)?")
        if not is_everyone.any():
            raise table.header_error("every row is for a subgroup. Choose the total population.")
        context.skipped("population subgroups", table.text(group)[~is_everyone].unique())
        table = table.keep(is_everyone)
    names = ("name", "geo_display_label", "geographic_area_name", "geography", "state", "geo_id")
    if (state := table.index(*names)) is None:
        # A download's zip also has a list of the ids.
        raise table.header_error('the column "name" is missing.', NoTableError)
    return table.state_rows(state, context)


def _year(table: Table, labels: list[str], name: str, context: Context) -> int:
    stated = {int(year) for year in re.findall(r"(?i)in (\d{4}) inflation", " ".join(labels))}
    stated |= {2000 + int(year) for year in re.findall(r"(?i)ACS_(\d\d)_1YR", name)}
    if table.year_column is None:
        year, *others = [context.find_year(table.grid, stated or table.title_years())]
    else:
        year, *others = map(int, table.years(context).unique())
    if others:
        raise table.header_error("the table holds several years, and ids move. Add a file a year.")
    if not _FIRST_YEAR <= year <= date.today().year:
        raise table.header_error(f"the survey has no table for {year}. Give the year with --year.")
    return year


def _why_nothing(has_labels: bool, has_table: bool, year: int) -> str:
    if not has_labels:
        return (
            f"the table has no labels, and none of its ids is a checked one for {year}. Ids move "
            "from year to year: download the table from data.census.gov, which adds the labels, "
            "or give the columns names of your own."
        )
    hint = (
        "" if has_table else " If it is a subject or detail table, keep its id in the file's name."
    )
    return f"this ACS table has none of our features for a state's whole population.{hint}"


def _values(table: Table, recipes: list[Recipe]) -> pd.DataFrame:
    used = [i for recipe in recipes for i in (*recipe.parts, recipe.base) if i is not None]
    ranges = dict.fromkeys(used, (1000.0, 1e9)) | {
        recipe.parts[0]: feature_ranges()[recipe.feature]
        for recipe in recipes
        if recipe.base is None
    }
    numbers = table.numbers(dict.fromkeys(used), ranges)
    features = []
    for recipe in recipes:
        value = pd.concat([numbers[i] for i in recipe.parts], axis=1).sum(axis=1, skipna=False)
        if recipe.base is not None:
            # One decimal, as the Census Bureau prints its own percentages.
            value = (100 * value / numbers[recipe.base]).round(1)
        features.append(pd.DataFrame({"feature": recipe.feature, "value": value}))
    return pd.concat(features)


KINDS = (feature_kind("acs", "an American Community Survey table", read),)
