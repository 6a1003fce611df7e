"""A row for each year that a member sat, or more briefly for each unbroken spell."""

import pandas as pd


def from_years(rows: pd.DataFrame) -> pd.DataFrame:
    """Join consecutive years that agree in every other column into `first_year` and `last_year`."""
    others = [name for name in rows.columns if name != "year"]
    rows = rows.assign(run=rows.groupby(others, dropna=False, sort=False).ngroup())
    rows = rows.sort_values(["run", "year"])
    opens = (rows.run.diff() != 0) | (rows.year.diff() != 1)
    closes = opens.shift(-1, fill_value=True)
    return rows.loc[opens, others].assign(
        first_year=rows.year[opens].to_numpy(), last_year=rows.year[closes].to_numpy()
    )


def to_years(spells: pd.DataFrame) -> pd.DataFrame:
    """A row with no years gives none."""
    spells = spells[spells.first_year.notna()].reset_index(drop=True)
    spells = spells.astype({"first_year": "int64", "last_year": "int64"})
    rows = spells.loc[spells.index.repeat(spells.last_year - spells.first_year + 1)]
    years = rows.first_year + rows.groupby(level=0).cumcount()
    return rows.drop(columns=["first_year", "last_year"]).assign(year=years).reset_index(drop=True)
