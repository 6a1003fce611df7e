"""Checks on rows that have been read, shared by every kind of file. Rows are indexed by line."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from polarization.common.errors import InputError
from polarization.common.reference import feature_ranges
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import Grid
from polarization.sources.tabular.table import NoTableError

_RENAME = " If it is not our feature of that name, rename it."


def one_per_key(grid: Grid, rows: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """Drop rows that only repeat another, and refuse two different values for one key."""
    if "feature" in key:
        rows = _one_spelling(rows)
    if not rows.duplicated(key).any():
        return rows
    rows = rows.drop_duplicates()
    clashes = rows[rows.duplicated(key)]
    if len(clashes):
        clash = clashes[key].iloc[0]
        first = rows.index[(rows[key] == clash).all(axis=1)][0]
        other = (
            f"on {grid.unit} {first}" if first != clashes.index[0] else "in another column or table"
        )
        raise InputError(
            f"{grid.where(clashes.index[0])}: two values for {', '.join(map(str, clash))}; "
            f"the other is {other}. Keep one of them, or give them different names."
        )
    return rows


def _one_spelling(rows: pd.DataFrame) -> pd.DataFrame:
    """Names that differ in letter case alone are one feature, spelt as it first is."""
    first: dict[str, str] = {}
    spelling = {name: first.setdefault(name.lower(), name) for name in rows.feature.unique()}
    if len(first) == len(spelling):
        return rows
    return rows.assign(feature=rows.feature.map(spelling).astype("category"))


def within(
    grid: Grid, name: str, values: pd.Series, lowest: float, highest: float, advice: str = ""
) -> None:
    outside = values[(values < lowest) | (values > highest)]
    if len(outside):
        raise InputError(
            f"{grid.where(outside.index[0])}: {name} is {outside.iloc[0]:g}, outside "
            f"{lowest:,.0f} to {highest:,.0f}. Check the unit and the decimal mark.{advice}"
        )


def counts(grid: Grid, name: str, values: pd.Series, may_be_empty: bool = True) -> None:
    known = values.dropna() if may_be_empty else values
    bad = known[(known % 1 != 0) | (known < 0)]
    if len(bad):
        raise InputError(f'{grid.where(bad.index[0])}: "{name}" must be a whole number, 0 or more.')


def not_fractions(grid: Grid, feature: str, values: pd.Series) -> None:
    """Refuse 0.647 for 64.7%, in a feature whose name says that it is a percentage."""
    fractions = values[values.between(0, 1, inclusive="right")]
    # No built-in percentage is below 1 in any state, so there one such value gives it away.
    is_telling = feature in feature_ranges() or values.max() <= 1
    if _is_percentage(feature) and is_telling and len(fractions):
        raise InputError(
            f"{grid.where(fractions.index[0])}: {feature} is {fractions.iloc[0]:g}, a fraction "
            "where a percentage belongs. Multiply it by 100, or write the % sign if it is one."
        )


def _is_percentage(feature: str) -> bool:
    return feature.lower().startswith("pct_")


def feature_rows(
    grid: Grid, rows: pd.DataFrame, context: Context, has_sign: NDArray[np.bool_] | None = None
) -> pd.DataFrame:
    """Checked `state, year, feature, value` rows. `has_sign` marks those with a percent sign."""
    signed = set() if has_sign is None else set(rows.feature[has_sign].unique())
    if has_sign is not None and signed:
        rows = _without_fractions(grid, rows, context, rows.feature.isin(signed) & ~has_sign)
    rows = one_per_key(grid, rows.dropna(subset="value"), ["state", "year", "feature"])
    if rows.empty:
        raise NoTableError(f"{grid.place}: every value for the 50 states is missing.")
    checked = [
        name for name in rows.feature.unique() if name in feature_ranges() or _is_percentage(name)
    ]
    for feature, values in rows[rows.feature.isin(checked)].groupby("feature", observed=True).value:
        if feature in feature_ranges():
            within(grid, feature, values, *feature_ranges()[feature], _RENAME)
        if feature not in signed:
            not_fractions(grid, feature, values)
    return rows


def _without_fractions(
    grid: Grid, rows: pd.DataFrame, context: Context, lacks_sign: pd.Series
) -> pd.DataFrame:
    """Among values with a percent sign, a bare 0.602 may be 60.2% or 0.602%."""
    doubtful = lacks_sign.to_numpy() & rows.value.abs().between(0, 1, inclusive="right").to_numpy()
    context.refuse_rows(
        f"{grid.where(line)}: {feature} is {value:g}, which looks like a fraction among "
        "percentages. Write it with the % sign, as the others are."
        for line, feature, value in rows[doubtful][["feature", "value"]].itertuples()
    )
    return rows[~doubtful]
