"""The tables behind “How far to trust it”."""

from polarization.report.backtests import (
    FEWEST_CASES,
    backtests,
    both_shares,
    heading_of,
    includes_1,
    key_of,
    name_of,
    our_scores,
)
from polarization.report.score_rows import Coverage, EvidenceScore, HorizonScore, Ratio, Summary
from polarization.report.tables import Tables
from polarization.report.words import LABELS, UNKNOWN, Table, between, counted, fixed, percent

_COMPARED = {
    "last_value": "Last value",
    "drift": "Drift",
    "chamber_model": "Seats and trends alone",
    "without_votes": "Without roll calls",
    "nowcast": "Ours",
}
_RATIO = (
    "A ratio under 1 means that we did better. Brackets give its 95% interval, starred if it "
    f"includes 1, where there are at least {FEWEST_CASES} cases. “Ranges held” is the share of "
    "outcomes inside the 80% range, then inside the 95% range."
)


def errors_table(tables: Tables) -> Table:
    models = [model for model in _COMPARED if tables.one(Summary, model=model)]

    def miss(row: Summary, model: str) -> str:
        found = tables.one(Summary, model=model, graded=row.graded, **key_of(row))
        return fixed(found.rmse if found else None, 3)

    def held(row: Summary) -> str:
        found = tables.the(Coverage, grouped_by="all", **key_of(row))
        if row.graded == "change":
            return both_shares(found.change_coverage_80, found.change_coverage_95)
        return both_shares(found.coverage_80, found.coverage_95)

    return Table(
        "Our typical miss, beside simpler methods",
        "A backtest pools one to four years ahead, and a test from a release every later year. "
        "“Last value” repeats the last published value, and “drift” adds the recent national "
        f"trend to it. {_RATIO}",
        ["Test", "Cases", *(_COMPARED[m] for m in models), "Ours ÷ last value", "Ranges held"],
        [
            [
                heading_of(row) + f": {row.graded}" * row.is_vintage,
                f"{row.n:,}",
                *(miss(row, model) for model in models),
                _ratio(row),
                held(row),
            ]
            for row in our_scores(tables)
        ],
    )


def horizons_table(tables: Tables, furthest: int) -> Table:
    horizons, cells = range(1, furthest + 1), dict[str, dict[int, str]]()
    for row in backtests(tables, HorizonScore, evidence="all"):
        if row.n >= FEWEST_CASES:
            cell = f"{fixed(row.rmse, 3)} ({percent(row.coverage_80)})"
            cells.setdefault(heading_of(row), {})[row.horizon] = cell
    return Table(
        "Our typical miss, by years past the last published one",
        "Brackets give the share of outcomes inside the 80% range. A dash means too few cases.",
        ["Test", *(counted(horizon, "year") for horizon in horizons)],
        [[test, *(own.get(h, UNKNOWN) for h in horizons)] for test, own in cells.items()],
    )


def evidence_table(tables: Tables) -> Table:
    rows = backtests(tables, EvidenceScore, measure="party_gap", model="nowcast")
    return Table(
        "The party gap, by kind of evidence",
        f"Each kind covers different chambers and years, so compare the ratios. {_RATIO}",
        ["Evidence and test", "Cases", "Typical miss", "÷ last value", "Ranges held"],
        [
            [
                f"{LABELS[row.evidence]}, {name_of(row)}",
                f"{row.n:,}",
                fixed(row.rmse, 3),
                _ratio(row),
                both_shares(row.coverage_80, row.coverage_95),
            ]
            for row in sorted(rows, key=lambda row: LABELS[row.evidence])
        ],
    )


def _ratio(row: Ratio) -> str:
    interval = f" ({between(row.ratio_lower_95, row.ratio_upper_95)}{'*' * includes_1(row)})"
    return fixed(row.rmse_ratio) + interval * (row.n >= FEWEST_CASES)
