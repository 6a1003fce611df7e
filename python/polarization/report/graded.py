"""Earlier versions' dated estimates, graded once a release covers them."""

from polarization.report.backtests import both_shares
from polarization.report.score_rows import PastGrade
from polarization.report.tables import Tables
from polarization.report.words import LABELS, Table, counted, fixed, percent, year_runs


def grade_record(tables: Tables, grades: list[PastGrade]) -> list[str]:
    if tables.is_sample:
        return ["The sample has no record: real estimates are never set beside invented numbers."]
    if not grades:
        return [
            "None can be graded yet. They will be, here, as soon as a release covers their years."
        ]
    return [
        f"Release {grade.actual_release} grades {counted(grade.n, 'estimate')} of the party gap "
        f"that version {grade.version} made for {_years(grade)}. They typically missed by "
        f"{fixed(grade.rmse)}"
        + (
            ""
            if grade.last_value_rmse is None
            else f", against {fixed(grade.last_value_rmse)} for repeating the last published value"
        )
        + (
            ""
            if grade.promised_coverage_80 is None
            else f". The 80% range was for the {grade.promised}, and held it "
            f"{percent(grade.promised_coverage_80)} of the time"
        )
        + "."
        for grade in grades
        if grade.measure == "party_gap"
    ]


def record_table(grades: list[PastGrade]) -> Table:
    return Table(
        "Our dated estimates, graded",
        "Typical misses, each beside that of assuming no change. Then the share of outcomes inside "
        "the 80% range and the 95% range. Versions before 0.3.0 made theirs for the change.",
        [
            *("Estimates", "Cases", "Level", "Last value", "Change", "No change"),
            *("Level held", "Change held"),
        ],
        [
            [
                f"{LABELS[g.measure]}, version {g.version}, {_years(g)}, on {g.actual_release}",
                f"{g.n:,}",
                *(
                    fixed(v, 3)
                    for v in (g.rmse, g.last_value_rmse, g.change_rmse, g.no_change_rmse)
                ),
                both_shares(g.coverage_80, g.coverage_95),
                both_shares(g.change_coverage_80, g.change_coverage_95),
            ]
            for g in grades
        ],
    )


def _years(grade: PastGrade) -> str:
    return year_runs(range(grade.first_year, grade.last_year + 1))
