"""Checks on rows that have been read, shared by every kind of file. Rows are indexed by line."""

from collections.abc import Container

import pandas as pd

from polarization.errors import InputError
from polarization.reference import feature_ranges
from polarization.sources.grid import Grid


def one_per_key(grid: Grid, rows: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """Drop rows that only repeat another, and refuse two different values for one key."""
    if not rows.duplicated(key).any():
        return rows
    rows = rows.drop_duplicates()
    clashes = rows[rows.duplicated(key)]
    if len(clashes):
        clash = clashes[key].iloc[0]
        first = rows.index[(rows[key] == clash).all(axis=1)][0]
        raise InputError(
            f"{grid.where(clashes.index[0])}: two values for {', '.join(map(str, clash))}; "
            f"the other is on {grid.unit} {first}. Keep one of them."
        )
    return rows


def within(grid: Grid, name: str, values: pd.Series, lowest: float, highest: float) -> None:
    outside = values[(values < lowest) | (values > highest)]
    if len(outside):
        raise InputError(
            f"{grid.where(outside.index[0])}: {name} is {outside.iloc[0]:g}, outside "
            f"{lowest:,.0f} to {highest:,.0f}. Check the unit and the decimal mark."
        )


def counts(grid: Grid, name: str, values: pd.Series, may_be_empty: bool = True) -> None:
    known = values.dropna() if may_be_empty else values
    bad = known[(known % 1 != 0) | (known < 0)]
    if len(bad):
        raise InputError(f'{grid.where(bad.index[0])}: "{name}" must be a whole number, 0 or more.')


def feature_rows(grid: Grid, rows: pd.DataFrame, signed: Container[str] = ()) -> pd.DataFrame:
    """Checked `state, year, feature, value` rows. `signed` features had a percent sign."""
    rows = one_per_key(grid, rows.dropna(subset="value"), ["state", "year", "feature"])
    if rows.empty:
        raise InputError(f"{grid.place}: every value for the 50 states is missing.")
    for feature in rows.feature.unique():
        is_built_in = feature in feature_ranges()
        is_percent = feature.lower().startswith("pct_") and feature not in signed
        if not (is_built_in or is_percent):
            continue
        own = rows[rows.feature == feature]
        if is_built_in:
            within(grid, feature, own.value, *feature_ranges()[feature])
        if is_percent:
            # No built-in percentage is below 1 in any state, so one such value gives it away.
            suspect = own.value.between(0, 1, inclusive="right")
            if suspect.any() and (is_built_in or own.value.max() <= 1):
                fraction = own.value[suspect]
                raise InputError(
                    f"{grid.where(fraction.index[0])}: {feature} is {fraction.iloc[0]:g}, a fraction "
                    "where a percentage belongs. Multiply it by 100."
                )
    return rows
