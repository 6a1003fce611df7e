"""Write the docs' figures from a real build and an open one: `make docs`.

A block between `<!-- name -->` and `<!-- end -->` in a page is replaced by the result of the query
of that name in `figures/`, or by the benchmark result of that name.
"""

import re
from pathlib import Path

import duckdb
import pandas as pd

from polarization.common.errors import InputError
from polarization.common.paths import export_dir
from polarization.export.spreadsheet import write_csv
from polarization.export.writing import open_export
from polarization.report import charts

DOCS = Path(__file__).parent
RESULTS = DOCS.parent / "benchmarks/results"
FIGURES = "".join(path.read_text() for path in DOCS.glob("figures/*.sql"))
_, *PARTS = re.split(r"^-- (\w+)\n", FIGURES, flags=re.MULTILINE)
QUERIES = dict(zip(PARTS[::2], PARTS[1::2], strict=True))


def markdown(table: pd.DataFrame) -> str:
    def shown(value: object) -> str:
        return "" if pd.isna(value) else f"{value:.3f}" if isinstance(value, float) else str(value)

    lines = [list(table), ["---"] * table.shape[1], *table.itertuples(index=False)]
    return "\n".join(f"| {' | '.join(map(shown, line))} |" for line in lines)


def table_reference(export: duckdb.DuckDBPyConnection) -> str:
    """The tables to start from, an index of the rest by subject, and then each in that order."""
    guide = export.sql("from table_guide order by not is_start_here, subject, table_name").df()
    guide["table"] = [f"[{name}](#{name})" for name in guide.table_name]
    guide["holds"] = guide.description.str.split(". ", regex=False).str[0]
    first, rest = guide[guide.is_start_here], guide[~guide.is_start_here]
    index = rest.groupby("subject").table.agg(", ".join).reset_index(name="other tables")
    sections = ["## Start here", markdown(first[["table", "holds"]]), markdown(index)]
    for name, description in zip(guide.table_name, guide.description, strict=True):
        columns = export.execute(
            """select '`' || column_name || '`' as column, lower(data_type) as type,
            comment as meaning from duckdb_columns()
            where table_name = ? and column_name != 'dataset' order by column_index""",
            [name],
        ).df()
        sections.append(f"## {name}\n\n{description}\n\n{markdown(columns)}")
    return "\n\n".join(sections)


def write_all(export: duckdb.DuckDBPyConnection) -> None:
    def block(match: re.Match[str]) -> str:
        name = match[1]
        if name == "tables":
            text = table_reference(export)
        elif name in QUERIES:
            text = markdown(export.sql(QUERIES[name]).df())
        else:
            text = markdown(pd.read_csv(RESULTS / f"{name}.csv", dtype=str))
        return f"<!-- {name} -->\n{text}\n<!-- end -->"

    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        page.write_text(
            re.sub(r"<!-- (\w+) -->.*?<!-- end -->", block, page.read_text(), flags=re.DOTALL)
        )

    estimates = export.sql("from chamber_polarization where status = 'nowcast' order by all").df()
    write_csv(
        estimates.round(dict.fromkeys(estimates.select_dtypes(float), 3)), DOCS / "estimates.csv"
    )
    latest = export.sql("from chamber_rankings where chamber = 'house' and measure = 'party_gap'")
    houses = export.table("states").df().merge(latest.select("state, year, value").df(), how="left")
    picture = charts.tile_map(houses, houses.value.min(), houses.value.max(), width=560)
    title = {
        "text": f"Estimated party gap in state houses, {houses.year.max():.0f}",
        "anchor": "start",
        "fontSize": 16,
    }
    (DOCS / "map.svg").write_text(charts.svg({**picture, "title": title}))


if __name__ == "__main__":
    try:
        open_export("open").close()
        real = open_export("real")
        real.execute("set variable open_export = ?", [str(export_dir("open"))])
        real.execute("set variable results = ?", [str(RESULTS)])
        write_all(real)
    except InputError as error:
        raise SystemExit(error) from None
