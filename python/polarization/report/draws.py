"""Ranges for figures that combine chambers or years, from the export's joint draws."""

import numpy as np

from polarization.common.arrays import Floats
from polarization.common.reference import BOUNDS
from polarization.report.tables import Row, Tables


def draws_of(tables: Tables, rows: list[Row], quantity: str) -> Floats:
    """A row of draws for each row of a series or of a party's medians. Published values repeat."""
    count = len(next(iter(tables.draws.values()), [0]))
    draws = np.empty((len(rows), count))
    for index, row in enumerate(rows):
        if row.status == "published":
            draws[index] = row.median if quantity.endswith("_median") else row.value
        else:
            draws[index] = tables.draws.get((row.state, row.chamber, row.year, quantity), np.nan)
    return draws


def bounds_of(draws: Floats, rows: list[Row]) -> dict[str, float | None]:
    """The bounds of a figure made from `rows`. It has none if they are all published."""
    if all(row.status == "published" for row in rows):
        return dict.fromkeys(BOUNDS)
    return dict(zip(BOUNDS, np.quantile(draws, list(BOUNDS.values())).tolist(), strict=True))
