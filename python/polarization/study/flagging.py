"""The paper's two rules over correlations: flag what may be non-linear, select what is strong."""

import pandas as pd


def is_strong(pearson: pd.Series, min_correlation: float) -> pd.Series:
    return pearson.abs() >= min_correlation


def flag_and_select(
    correlations: pd.DataFrame, tolerance: float, min_correlation: float
) -> pd.DataFrame:
    """Add the flags. A feature is selected in both chambers if it is strong in either."""
    pearson, spearman = correlations.pearson, correlations.spearman
    return correlations.assign(
        is_flagged=spearman - pearson >= tolerance,
        # The paper's rule cannot see a non-linear relation that decreases. This one can.
        is_flagged_absolute=spearman.abs() - pearson.abs() >= tolerance,
        is_selected=is_strong(pearson, min_correlation)
        .groupby(correlations.feature)
        .transform("any"),
    )
