"""Put the report together as one HTML file, which needs only the record for its votes."""

import re
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from itertools import count
from pathlib import Path

import duckdb
from jinja2 import Environment, PackageLoader, StrictUndefined

from polarization.common.keys import key_for
from polarization.common.reference import MEASURES
from polarization.licences.credits import citation, credits
from polarization.licences.permissions import NOT_LEGAL_ADVICE, permissions
from polarization.notices import listed
from polarization.report import charts
from polarization.report.audit import describe_audit
from polarization.report.nation import describe_nation
from polarization.report.paper import describe_paper
from polarization.report.scale import explain_scale
from polarization.report.script_data import script_data
from polarization.report.sources import chart_credits, files_by_terms, with_links
from polarization.report.study_charts import draw_all
from polarization.report.tables import Tables
from polarization.report.trust import describe_trust

# In the order in which they need each other.
_STYLES = ("theme.css", "layout.css", "charts.css", "record.css", "print.css")
_SCRIPTS = (
    *("data.js", "dom.js", "address.js", "charts.js", "download.js", "embed.js", "map.js"),
    *("ranking.js", "search.js", "record.js", "members.js", "brief.js", "calls.js", "member.js"),
    *("nation.js", "main.js"),
)


# Gives the text that was last made under a name, if that was from the same key, and else makes it.
Remembered = Callable[[str, str, Callable[[], str]], str]


def write_report(
    export: duckdb.DuckDBPyConnection,
    path: Path,
    states: dict[str, str] | None = None,
    remembered: Remembered = lambda name, key, make: make(),
) -> None:
    """With the key of each of the `states`' files, the page refuses one from another build."""
    tables = Tables(export)
    templates = Environment(
        loader=PackageLoader("polarization.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    templates.filters |= {"listed": listed, "with_links": with_links, "slug": _slug}
    nation = describe_nation(tables)
    page = templates.get_template("page.html").render(
        build=tables.build,
        is_sample=tables.is_sample,
        last_published=tables.last_published,
        latest=sorted({row.year for row in tables.rankings.values()}),
        nation=nation,
        scales={measure: explain_scale(tables, measure) for measure in MEASURES},
        trust=describe_trust(tables),
        is_open=tables.is_open,
        **({} if tables.is_open else _study(tables, remembered)),
        files=files_by_terms(tables),
        source=chart_credits(tables),
        citation=citation(export),
        permissions=permissions(export),
        not_legal_advice=NOT_LEGAL_ADVICE,
        credits=credits(export),
        data=script_data(tables, nation) | {"state_keys": states},
        style=_joined(_STYLES),
        script=_joined(_SCRIPTS),
    )
    path.write_text(page, encoding="utf-8")


def _slug(title: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", title.lower()))


def _study(tables: Tables, remembered: Remembered) -> dict[str, object]:
    numbers = count()

    def draw(spec: charts.Spec) -> str:
        key = key_for(charts.__name__, spec)
        return remembered(f"chart {next(numbers)}", key, partial(charts.svg, spec))

    return {
        "paper": describe_paper(tables),
        "audit": describe_audit(tables),
        "figures": draw_all(tables, draw),
    }


def _joined(names: tuple[str, ...]) -> str:
    folder = files("polarization.report") / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
