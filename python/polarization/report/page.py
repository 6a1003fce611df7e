"""Put the report together as one HTML file that needs nothing else."""

from pathlib import Path
from typing import Any

import duckdb
from jinja2 import Environment, PackageLoader, StrictUndefined

from polarization.reference import seed
from polarization.report.charts import RAMP
from polarization.report.figures import CHAMBERS, draw_all
from polarization.report.labels import LABELS


def write_report(export: duckdb.DuckDBPyConnection, path: Path) -> None:
    def rows(query: str) -> list[dict[str, Any]]:
        return export.sql(query).to_arrow_table().to_pylist()

    templates = Environment(
        loader=PackageLoader("polarization.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "fixed": lambda value, digits=2: (
            "–" if value is None else f"{value:.{digits}f}".replace("-", "−")
        ),
        "percent": lambda value: "–" if value is None else f"{value:.0%}",
        "p_value": lambda value: (
            "–" if value is None else "<0.001" if value < 0.001 else f"{value:.3f}"
        ),
        "label": LABELS.__getitem__,
    }
    page = templates.get_template("page.html").render(
        rows=rows,
        build=rows("from build_info")[0],
        chambers=CHAMBERS,
        figures=draw_all(export),
        data=_explorer_data(export),
    )
    path.write_text(page, encoding="utf-8")


def _explorer_data(export: duckdb.DuckDBPyConnection) -> dict[str, Any]:
    """What the map, the series and the ranking draw from, as columns and rows."""

    def table(name: str) -> dict[str, Any]:
        relation = export.table(name).order("all")
        return {"columns": relation.columns, "rows": relation.fetchall()}

    return {
        "states": seed("states").to_dict("records"),
        "ramp": RAMP,
        "series": table("chamber_polarization"),
        "rankings": table("chamber_rankings"),
        "composition": table("chamber_composition"),
    }
