"""Score a user's rows of features with the stored survey models."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from polarization.common.errors import InputError
from polarization.export.writing import open_export
from polarization.sources.kind import FEATURES
from polarization.sources.reading import read_file
from polarization.sources.tabular import checks, layout
from polarization.sources.tabular.context import Context, Stated
from polarization.sources.tabular.features import feature_name, ranges_of
from polarization.sources.tabular.formats import open_grids
from polarization.sources.tabular.grid import slug
from polarization.sources.tabular.table import STATE_HEADERS, Table, is_remark
from polarization.study.fitted import Scaling
from polarization.study.scoring import load_models, score_rows

_LABELS = ("name", "location")


def predict_file(
    path: Path, target: str, year: int | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """Every model's prediction for every complete row, and what the user should be warned of."""
    with open_export(target) as export:
        stored = export.table("fitted_models").df()
        best = export.sql(
            "select distinct chamber, model, is_best_model, dataset from survey_predictions"
        ).df()
    scaling = next(iter(load_models(stored).values())).scaling
    context = Context(path.name, Stated(year))
    keys, values = read_rows(path, scaling.features, context)

    if absent := [feature for feature in scaling.features if feature not in values]:
        raise InputError(
            f"{path.name}: the models need {', '.join(absent)}, which the file does not have."
        )
    is_complete = values[scaling.features].notna().all(axis=1)
    if not is_complete.any():
        raise InputError(
            f"{path.name}: no row has a value for all of {', '.join(scaling.features)}."
        )
    names = keys.astype("str").apply(lambda key: f"row {' '.join(key.dropna())}", axis=1)
    context.skipped("rows that lack a feature", names[~is_complete])
    keys, values = keys[is_complete], values[is_complete]
    predictions = (
        score_rows(stored, keys, values).merge(best).sort_values(["row", "chamber", "model"])
    )
    return predictions, [*context.notes, *_outside(scaling, values, names)]


def read_rows(
    path: Path, features: list[str], context: Context
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each row's keys, and its values for those of the features that the file has."""
    return _wide(path, features, context) or _long(path, features, context)


def _match(features: list[str], names: Iterable[str]) -> dict[int, str]:
    """The feature that each position names. `Turnout` is `turnout`, but is not `Turnout %`."""
    wanted = {feature.lower(): feature for feature in features}
    keys = (feature_name(name).lower() for name in names)
    return {position: wanted[key] for position, key in enumerate(keys) if key in wanted}


def _wide(
    path: Path, features: list[str], context: Context
) -> tuple[pd.DataFrame, pd.DataFrame] | None:
    """A column for each feature. State and year are optional, and rows may repeat them."""
    wanted = set(map(slug, features))
    found = (
        Table.find(grid, lambda names: names & wanted and (len(names) > 1 or names == wanted))
        for grid in layout.split(open_grids(path, path.name))
    )
    if not (tables := list(filter(None, found))):
        return None
    table, *others = tables
    header = layout.find_table(table.grid)
    # In a long table the features' names are in the rows, below the header.
    if header and header.header_at < table.header_at and header.index(*STATE_HEADERS) is not None:
        return None
    if others:
        raise InputError(f"{path.name}: it holds several tables of features. Save each as a file.")
    keys = {}
    state = table.state_column
    # A column such as "name" may only label the user's scenarios.
    if state is not None and (table.slugs[state] not in _LABELS or table.holds_places(state)):
        table, keys["state"] = table.state_rows(state, context)
    else:
        table = _without_remarks(table, context)
    table.check_widths()
    if table.year_column is not None or context.stated.year:
        keys["year"] = table.years(context)
    columns = _match(features, table.header)
    if repeated := [name for name, count in Counter(columns.values()).items() if count > 1]:
        raise table.header_error(f'two columns hold "{repeated[0]}". Keep one.')
    numbers = table.numbers(columns, ranges_of(columns))
    for index, name in columns.items():
        checks.not_fractions(table.grid, name, numbers[index])
    values = pd.DataFrame(numbers).rename(columns=columns)
    return _numbered(pd.DataFrame(keys, index=values.index)), values


def _without_remarks(table: Table, context: Context) -> Table:
    first = table.text(0)
    is_alone = table.block(range(len(table.header))).line.value_counts().reindex(first.index) == 1
    is_skipped = is_alone & first.map(is_remark)
    context.skipped("footnotes", first[is_skipped])
    return table.keep(~is_skipped)


def _long(path: Path, features: list[str], context: Context) -> tuple[pd.DataFrame, pd.DataFrame]:
    reading = read_file(path, context)
    rows = reading.preview()
    if list(rows) != FEATURES.names:
        raise InputError(f"{path.name}: this is {reading.kind.title}, and not rows of features.")
    wide = rows.pivot(index=["state", "year"], columns="feature", values="value")
    columns = _match(features, wide.columns)
    values = wide.iloc[:, list(columns)].set_axis(list(columns.values()), axis=1)
    return _numbered(wide.index.to_frame(index=False)), values.reset_index(drop=True)


def _numbered(keys: pd.DataFrame) -> pd.DataFrame:
    return keys.assign(row=range(1, len(keys) + 1)).reindex(columns=["row", "state", "year"])


def _outside(scaling: Scaling, values: pd.DataFrame, names: pd.Series) -> list[str]:
    warnings = []
    for feature, lowest, highest in zip(
        scaling.features, scaling.lowest, scaling.highest, strict=True
    ):
        outside = values[feature][~values[feature].between(lowest, highest)]
        if len(outside):
            more = f" and {len(outside) - 1} more" if len(outside) > 1 else ""
            warnings.append(
                f"{feature} is outside the training range ({lowest:g} to {highest:g}) in "
                f"{names[outside.index[0]]} ({outside.iloc[0]:g}){more}."
            )
    return warnings
