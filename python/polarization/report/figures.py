"""Which fixed charts the report has, and the rows and words of each."""

from dataclasses import dataclass

import pandas as pd

from polarization.common.reference import CHAMBERS
from polarization.report import charts
from polarization.report.sources import study_credit
from polarization.report.tables import Row, Tables
from polarization.report.words import LABELS, fixed

# A user may bring hundreds of features. The charts show the strongest; the tables have more.
_MOST_FEATURES = 15
_MOST_SCATTERS = 12


@dataclass(frozen=True)
class Figure:
    title: str
    unit: str
    svg: str
    source: str


def draw_all(tables: Tables) -> dict[str, list[Figure]]:
    return {
        "heat_map": [_heat_map(tables)],
        "p_values": [_p_values(tables, chamber) for chamber in CHAMBERS],
        "maps": _maps(tables),
        "scatters": _scatters(tables),
        "splits": [_splits(tables, chamber) for chamber in CHAMBERS],
    }


def _frame(rows: list[Row]) -> pd.DataFrame:
    return pd.DataFrame(map(vars, rows))


def _heat_map(tables: Tables) -> Figure:
    rows = tables.where("feature_correlations", chamber="senate")
    rows.sort(key=lambda row: -abs(row.pearson or 0))
    features = [row.feature for row in rows if row.feature in tables.model_inputs][:_MOST_FEATURES]
    wide = tables.study_values(features).pivot(
        index=["state", "year", "senate"], columns="feature", values="value"
    )
    named = wide[features].rename(columns=tables.feature_label)
    label = named.index.get_level_values("senate")
    named.insert(0, "Senate member distance", label, allow_duplicates=True)
    return Figure(
        "Figure 1. How the features correlate, with each other and with the senates' distance",
        "Pearson's r. The columns are numbered as the rows are.",
        charts.svg(charts.heat_map(named.corr())),
        study_credit(tables, features),
    )


def _p_values(tables: Tables, chamber: str) -> Figure:
    terms = _frame(tables.where("ols_coefficients", chamber=chamber)).query("term != 'intercept'")
    terms = terms.sort_values("p_value").head(_MOST_FEATURES)
    return Figure(
        f"Figure 2. The p-values of OLS: {chamber}s",
        "The dashed line is 0.05. Plain p-values count a state's years as independent. An arrow "
        f"marks a p-value under {charts.LOWEST_P}, beyond the axis.",
        charts.svg(charts.p_values(terms.assign(term=terms.term.map(tables.feature_label)))),
        study_credit(tables, tables.model_inputs),
    )


def _maps(tables: Tables) -> list[Figure]:
    best = _frame(tables.where("survey_predictions", is_best_model=True))
    if best.empty:
        return []
    best, states = best.rename(columns={"predicted": "value"}), _frame(tables.where("states"))
    return [
        Figure(
            f"Figure {number}. Predicted member distance in {chamber}s, {tables.build.score_year}",
            f"Points, as estimated by our split's best model: {LABELS[rows.model.iloc[0]]}. The "
            "paper's own map is its network's.",
            charts.svg(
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


def _scatters(tables: Tables) -> list[Figure]:
    flags = tables.where("feature_correlations", is_flagged=True)
    flags = sorted(flags, key=lambda flag: flag.pearson - flag.spearman)[:_MOST_SCATTERS]
    values = tables.study_values([flag.feature for flag in flags])
    return [
        Figure(
            f"{tables.feature_label(flag.feature)}: {flag.chamber}s",
            f"A dot is a state's year. r = {fixed(flag.pearson)}, ρ = {fixed(flag.spearman)}.",
            charts.svg(
                charts.scatter(
                    values[values.feature == flag.feature].rename(columns={flag.chamber: "label"}),
                    tables.one("features", feature=flag.feature).unit,
                )
            ),
            study_credit(tables, [flag.feature]),
        )
        for flag in flags
    ]


def _splits(tables: Tables, chamber: str) -> Figure:
    rows = _frame(tables.where("model_summary", design="repeated_split", chamber=chamber))
    named = rows.assign(
        name=rows.model.map(LABELS),
        value=rows.median_rmse,
        lower=rows.rmse_p05,
        upper=rows.rmse_p95,
        paper=rows.paper_rmse,
    )
    return Figure(
        f"Error over random splits: {chamber}s",
        "A dot is the median split, and its line covers 90% of splits. Diamonds are the paper's.",
        charts.svg(
            charts.ranges(named.sort_values("value"), "Error, in points of member distance")
        ),
        study_credit(tables, tables.model_inputs),
    )
