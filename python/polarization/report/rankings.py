"""The ranking in earlier years. `chamber_rankings` holds only each chamber's latest."""

import numpy as np

from polarization.common.reference import CHAMBERS
from polarization.report.draws import bounds_of, draws_of
from polarization.report.tables import Row, Tables
from polarization.report.words import STORED_DIGITS

_CHANGE = ("change_10y", "change_10y_lower_80", "change_10y_upper_80")
COLUMNS = ("rank", "rank_lower_80", "rank_upper_80", *_CHANGE)


def rank_every_year(tables: Tables) -> dict[tuple[str, str, str, int], Row]:
    """`COLUMNS` by state, chamber, measure and year. Projections and stand-ins are not ranked."""
    ranked = {}
    for (year, measure), rows in tables.by_year.items():
        for chamber in CHAMBERS:
            own = (row for row in rows if row.chamber == chamber)
            if peers := [row for row in own if not tables.cautions(row, "no_party")]:
                for row, ranking in zip(peers, _rank(tables, peers, measure), strict=True):
                    ranked[row.state, chamber, measure, year] = ranking
    return ranked


def _rank(tables: Tables, peers: list[Row], measure: str) -> list[Row]:
    # Rounded, so that figures that were published as equal share a rank.
    values = np.round([row.value for row in peers], STORED_DIGITS)
    ranks = (values[:, None] < values).sum(axis=1) + 1
    bounds = [[None, None]] * len(peers)
    if any(row.status != "published" for row in peers):
        draws = draws_of(tables, peers, measure).round(STORED_DIGITS)
        drawn = (draws[:, None] < draws).sum(axis=1) + 1
        lower, upper = np.quantile(drawn, [0.1, 0.9], axis=1, method="inverted_cdf")
        bounds = np.column_stack([np.minimum(lower, ranks), np.maximum(upper, ranks)]).tolist()
    return [
        Row(**dict(zip(COLUMNS, (rank, *pair, *_ten_year_change(tables, row)), strict=True)))
        for row, rank, pair in zip(peers, ranks.tolist(), bounds, strict=True)
    ]


def _ten_year_change(tables: Tables, row: Row) -> tuple[float | None, float | None, float | None]:
    start = tables.series[row.state, row.chamber, row.measure].get(row.year - 10)
    if start is None:
        return None, None, None
    before, after = draws_of(tables, [start, row], row.measure)
    bounds = bounds_of(after - before, [start, row])
    return row.value - start.value, bounds["lower_80"], bounds["upper_80"]
