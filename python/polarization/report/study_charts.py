"""Which fixed charts the report has, and the rows and words of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pandas as pd

from polarization.common.reference import CHAMBERS
from polarization.report import charts
from polarization.report.rows import Row, State
from polarization.report.score_rows import (
    Coefficient,
    Correlation,
    Feature,
    ModelSummary,
    Prediction,
)
from polarization.report.sources import study_credit
from polarization.report.tables import Tables
from polarization.report.words import LABELS, fixed

# A user may bring hundreds of features. The charts show the strongest; the tables have more.
_MOST_FEATURES = 15
_MOST_SCATTERS = 12

# From a chart's specification to its SVG.
Draw = Callable[[charts.Spec], str]


@dataclass(frozen=True)
class Chart:
    title: str
    unit: str
    svg: str
    source: str


def draw_all(tables: Tables, draw: Draw) -> dict[str, list[Chart]]:
    return {
        "heat_map": [_heat_map(tables, draw)],
        "p_values": [_p_values(tables, draw, chamber) for chamber in CHAMBERS],
        "maps": _maps(tables, draw),
        "scatters": _scatters(tables, draw),
        "splits": [_splits(tables, draw, chamber) for chamber in CHAMBERS],
    }


def _frame(rows: Sequence[Row]) -> pd.DataFrame:
    return pd.DataFrame(map(vars, rows))


def _heat_map(tables: Tables, draw: Draw) -> Chart:
    rows = tables.where(Correlation, chamber="senate")
    rows.sort(key=lambda row: -abs(row.pearson or 0))
    features = [row.feature for row in rows if row.feature in tables.model_inputs][:_MOST_FEATURES]
    wide = tables.study_values(features).pivot(
        index=["state", "year", "senate"], columns="feature", values="value"
    )
    named = wide[features].rename(columns=tables.feature_label)
    label = named.index.get_level_values("senate")
    named.insert(0, "Senate member distance", label, allow_duplicates=True)
    return Chart(
        "Figure 1. How the features correlate, with each other and with the senates' distance",
        "Pearson's r. The columns are numbered as the rows are.",
        draw(charts.heat_map(named.corr())),
        study_credit(tables, features),
    )


def _p_values(tables: Tables, draw: Draw, chamber: str) -> Chart:
    terms = _frame(tables.where(Coefficient, chamber=chamber)).query("term != 'intercept'")
    terms = terms.sort_values("p_value").head(_MOST_FEATURES)
    return Chart(
        f"Figure 2. The p-values of OLS: {chamber}s",
        "The dashed line is 0.05. Plain p-values count a state's years as independent. An arrow "
        f"marks a p-value under {charts.LOWEST_P}, beyond the axis.",
        draw(charts.p_values(terms.assign(term=terms.term.map(tables.feature_label)))),
        study_credit(tables, tables.model_inputs),
    )


def _maps(tables: Tables, draw: Draw) -> list[Chart]:
    best = _frame(tables.where(Prediction, is_best_model=True))
    if best.empty:
        return []
    best, states = best.rename(columns={"predicted": "value"}), _frame(tables.where(State))
    return [
        Chart(
            f"Figure {number}. Predicted member distance in {chamber}s, {tables.build.score_year}",
            f"Points, as estimated by our split's best model: {LABELS[rows.model.iloc[0]]}. The "
            "paper's own map is its network's.",
            draw(
                charts.tile_map(
                    states.merge(rows[["state", "value"]], how="left"),
                    best.value.min(),
                    best.value.max(),
                )
            ),
            study_credit(tables, tables.model_inputs, tables.build.score_year),
        )
        for number, (chamber, rows) in enumerate(best.groupby("chamber"), start=3)
    ]


def _scatters(tables: Tables, draw: Draw) -> list[Chart]:
    flags = tables.where(Correlation, is_flagged=True)
    flags = sorted(flags, key=lambda flag: (flag.pearson or 0) - (flag.spearman or 0))[
        :_MOST_SCATTERS
    ]
    values = tables.study_values([flag.feature for flag in flags])
    return [
        Chart(
            f"{tables.feature_label(flag.feature)}: {flag.chamber}s",
            f"A dot is a state's year. r = {fixed(flag.pearson)}, ρ = {fixed(flag.spearman)}.",
            draw(
                charts.scatter(
                    values[values.feature == flag.feature].rename(columns={flag.chamber: "label"}),
                    tables.the(Feature, feature=flag.feature).unit,
                )
            ),
            study_credit(tables, [flag.feature]),
        )
        for flag in flags
    ]


def _splits(tables: Tables, draw: Draw, chamber: str) -> Chart:
    rows = _frame(tables.where(ModelSummary, design="repeated_split", chamber=chamber))
    named = rows.assign(
        name=rows.model.map(LABELS),
        value=rows.median_rmse,
        lower=rows.rmse_p05,
        upper=rows.rmse_p95,
        paper=rows.paper_rmse,
    )
    return Chart(
        f"Error over random splits: {chamber}s",
        "A dot is the median split, and its line covers 90% of splits. Diamonds are the paper's.",
        draw(charts.ranges(named.sort_values("value"), "Error, in points of member distance")),
        study_credit(tables, tables.model_inputs),
    )
