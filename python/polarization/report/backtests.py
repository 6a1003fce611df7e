"""Pick out the nowcast's tests, and name them for a reader."""

from typing import TypeVar

from polarization.common.reference import MEASURES
from polarization.report.score_rows import MeasureTrial, Ratio, Summary, Trial
from polarization.report.tables import Tables
from polarization.report.words import LABELS, percent, rounded

# Fewer cases than this get no verdict and no interval. `chamber_cautions` has the same limit.
FEWEST_CASES = 30
T = TypeVar("T", bound=MeasureTrial)


def rolling_design(tables: Tables) -> str:
    """The design within one release that is most like today's estimates."""
    members = tables.member_release
    return "rolling_stale" if members and members < tables.build.nowcast_release else "rolling"


def backtests(tables: Tables, kind: type[T], **values: str | int) -> list[T]:
    """Rows with the party gap first, and under each measure the most telling tests first."""
    designs = ["vintage_stale", "vintage", rolling_design(tables), "rolling", "rolling_projected"]
    # Where the members' scores are as new as the release, rolling_stale is a copy of rolling.
    rows = [row for row in tables.where(kind, **values) if row.design in designs]
    rows.sort(key=lambda row: row.release, reverse=True)
    return sorted(rows, key=lambda row: (MEASURES.index(row.measure), designs.index(row.design)))


def name_of(row: Trial) -> str:
    return {
        "rolling_stale": "backtest with stale scores",
        "rolling": "plain backtest",
        "rolling_projected": "backtest of projections",
        "vintage": f"test from release {row.release}",
        "vintage_stale": f"test from release {row.release} with stale scores",
    }[row.design]


def heading_of(row: MeasureTrial) -> str:
    return f"{LABELS[row.measure]}, {name_of(row)}"


def key_of(row: MeasureTrial) -> dict[str, str]:
    return {"design": row.design, "release": row.release, "measure": row.measure}


def our_scores(tables: Tables, **values: str) -> list[Summary]:
    rows = backtests(tables, Summary, model="nowcast", **values)
    # Within one release, the error of the change is the error of the level.
    return [row for row in rows if row.graded == "level" or row.is_vintage]


def includes_1(row: Ratio) -> bool:
    if row.ratio_lower_95 is None or row.ratio_upper_95 is None:
        return True
    return rounded(row.ratio_lower_95) <= 1 <= rounded(row.ratio_upper_95)


def both_shares(held_80: float | None, held_95: float | None) -> str:
    return percent(None) if held_80 is None else f"{percent(held_80)} / {percent(held_95)}"
