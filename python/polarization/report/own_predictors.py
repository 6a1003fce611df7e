"""The backtest with and without the features in `nowcast_features`."""

from polarization.notices import listed
from polarization.report.backtests import heading_of, name_of
from polarization.report.score_rows import FeatureEffect
from polarization.report.tables import Tables
from polarization.report.words import LABELS, Table, between, fixed, rounded, signed


def about_features(tables: Tables, row: FeatureEffect) -> str:
    names = listed(f"“{tables.feature_label(name)}”" for name in tables.nowcast_features)
    effect = "makes no clear difference"
    lower, upper = (rounded(bound or 0, 3) for bound in (row.lower_95, row.upper_95))
    if not lower <= 0 <= upper:
        effect = "clearly helps" if row.rmse_difference < 0 else "clearly hurts"
    return (
        f"This build adds {names} to the estimate. That {effect}: in the {name_of(row)}, we "
        f"typically missed the {LABELS[row.measure].lower()} by {fixed(row.rmse_with, 3)} with the "
        f"addition and by {fixed(row.rmse_without, 3)} without it. A predictor that its publisher "
        "fitted on all years at once looks ahead in this test."
    )


def features_table(effects: list[FeatureEffect]) -> Table:
    return Table(
        "The typical miss, with and without your predictors",
        "A difference below zero means that they help.",
        ["Test", "Cases", "With", "Without", "Difference", "95% interval"],
        [
            [
                heading_of(row),
                f"{row.n:,}",
                fixed(row.rmse_with, 3),
                fixed(row.rmse_without, 3),
                signed(row.rmse_difference, 3),
                between(row.lower_95, row.upper_95, 3),
            ]
            for row in effects
        ],
    )
