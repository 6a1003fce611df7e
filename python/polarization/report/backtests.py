"""Pick out the nowcast's tests, and name them for a reader."""

from polarization.common.reference import MEASURES
from polarization.report.tables import Row, Tables
from polarization.report.words import LABELS, percent, rounded

# Fewer cases than this get no verdict and no interval. `chamber_cautions` has the same limit.
FEWEST_CASES = 30


def main_backtest(tables: Tables) -> str:
    """The backtest's design that is most like today's estimates."""
    members = tables.member_release
    return "rolling_stale" if members and members < tables.build.nowcast_release else "rolling"


def backtests(tables: Tables, table: str, **values: str | int) -> list[Row]:
    """Rows with the party gap first, and under each measure the most telling tests first."""
    rows = tables.where(table, **values)
    if not tables.member_release:
        # With no members' scores to go stale, the two backtests are the same.
        rows = [row for row in rows if row.design != "rolling_stale"]
    designs = [main_backtest(tables), "vintage", "rolling", "rolling_stale", "rolling_projected"]
    rows.sort(key=lambda row: row.release, reverse=True)
    return sorted(rows, key=lambda row: (MEASURES.index(row.measure), designs.index(row.design)))


def name_of(row: Row) -> str:
    return {
        "rolling_stale": "backtest with stale scores",
        "rolling": "plain backtest",
        "rolling_projected": "backtest of projections",
        "vintage": f"test from release {row.release}",
    }[row.design]


def heading_of(row: Row) -> str:
    return f"{LABELS[row.measure]}, {name_of(row)}"


def key_of(row: Row) -> dict[str, str]:
    return {"design": row.design, "release": row.release, "measure": row.measure}


def our_scores(tables: Tables, **values: str) -> list[Row]:
    rows = backtests(tables, "nowcast_summary", model="nowcast", **values)
    # Within one release, the error of the change is the error of the level.
    return [row for row in rows if row.graded == "level" or row.design == "vintage"]


def includes_1(row: Row) -> bool:
    if row.ratio_lower_95 is None:
        return True
    return rounded(row.ratio_lower_95) <= 1 <= rounded(row.ratio_upper_95)


def both_shares(held_80: float | None, held_95: float | None) -> str:
    return percent(None) if held_80 is None else f"{percent(held_80)} / {percent(held_95)}"
