"""Which fixed charts the report has, and the rows behind each."""

from typing import Any

import duckdb
import pandas as pd

from polarization.report import charts
from polarization.report.labels import LABELS

CHAMBERS = ("house", "senate")
# A user may bring hundreds of features. The charts show the strongest; the tables have them all.
_MOST_FEATURES = 15
_MOST_SCATTERS = 12

_STUDY_VALUES = """
    select state, year, feature, value, house_polarization as house, senate_polarization as senate
    from feature_values join state_year_panel using (state, year)
    where is_study_row and list_contains(?, feature)
"""


def draw_all(export: duckdb.DuckDBPyConnection) -> dict[str, Any]:
    """SVG text by name, and by chamber where there is one for each."""

    def by_chamber(query: str) -> dict[str, pd.DataFrame]:
        return {chamber: export.execute(query, [chamber]).df() for chamber in CHAMBERS}

    predicted = by_chamber(
        """select state, predicted as value from survey_predictions
        where is_best_model and chamber = ?"""
    )
    values = pd.concat(predicted.values()).value
    terms = by_chamber(
        f"""from ols_coefficients where term != 'intercept' and chamber = ?
        order by p_value limit {_MOST_FEATURES}"""
    )
    splits = by_chamber(
        """select model as name, median_rmse as value, rmse_p05 as lower, rmse_p95 as upper,
        paper_rmse as paper
        from model_summary where design = 'repeated_split' and chamber = ? order by value"""
    )
    return {
        "heat_map": charts.svg(charts.heat_map(_correlations(export))),
        "scatters": _scatters(export),
        "maps": {
            c: charts.svg(charts.tile_map(rows, values.min(), values.max()))
            for c, rows in predicted.items()
        },
        "p_values": {c: charts.svg(charts.p_values(rows)) for c, rows in terms.items()},
        "splits": {
            c: charts.svg(
                charts.ranges(rows.assign(name=rows.name.map(LABELS)), "RMSE on held-out rows")
            )
            for c, rows in splits.items()
        },
    }


def _correlations(export: duckdb.DuckDBPyConnection) -> pd.DataFrame:
    """The paper's figure 1: the models' features against each other and the senate label."""
    features = (
        export.sql(
            f"""select feature from feature_correlations
        where chamber = 'senate' and feature in (select term from ols_coefficients)
        order by abs(pearson) desc limit {_MOST_FEATURES}"""
        )
        .df()
        .feature.tolist()
    )
    rows = export.execute(_STUDY_VALUES, [features]).df()
    wide = rows.pivot(index=["state", "year", "senate"], columns="feature", values="value")[
        features
    ]
    wide.insert(0, "Senate distance", wide.index.get_level_values("senate"), allow_duplicates=True)
    return wide.corr()


def _scatters(export: duckdb.DuckDBPyConnection) -> list[dict[str, Any]]:
    flagged = export.sql(
        f"""from feature_correlations where is_flagged
        order by spearman - pearson desc, feature, chamber limit {_MOST_SCATTERS}"""
    ).df()
    values = export.execute(_STUDY_VALUES, [flagged.feature.tolist()]).df()
    scatters = []
    for flag in flagged.to_dict("records"):
        rows = values[values.feature == flag["feature"]].rename(columns={flag["chamber"]: "label"})
        scatters.append({**flag, "svg": charts.svg(charts.scatter(rows, flag["chamber"]))})
    return scatters
