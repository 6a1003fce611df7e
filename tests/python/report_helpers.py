"""An export with a few rows changed, which is much quicker than a build that would give them."""

import shutil

import duckdb
from jinja2 import Template

from helpers import ROOT

LAST_ROSTER = 2026
MARKUP = "<img src=x onerror=alert(1)></script><b>[red]:smile: {{ 7 * 7 }}"

# Invented members, and whom a search should find among them, on the page and in the terminal.
NAMES = ["Ansa Quillby Drumholt", "Robert J. Quillby", "Zoë O'Quarn-Vell", "Tam Quillby Jr."]
SEARCHES = {
    "Quillby-Drumholt": NAMES[:1],
    "Rep. Bob Quillby": NAMES[1:2],
    "Quillby, R.": NAMES[1:2],
    "Ansa B. Drumholt": NAMES[:1],
    "zoe oquarn vell": NAMES[2:3],
    "OQuarnVell": NAMES[2:3],
    "tam quillby": NAMES[3:],
    "Ulm Drumholt": [],
    "Ulm Xanthorp": [],
    "?": [],
}


def exported(home, target):
    return home / "exports" / target / "polarization.duckdb"


def next_year(ahead="false"):
    """Statements that project a further year, except in the chambers that are `ahead` with a roster."""
    last = "year = (select max(year) from chamber_rankings)"
    return [
        f"delete from {table} where year > (select max(year) from chamber_rankings)"
        for table in (
            "chamber_polarization",
            "party_positions",
            "chamber_draws",
            "chamber_composition",
        )
    ] + [
        f"""insert into chamber_polarization select * replace (
            year + 1 as year, value + 0.01 as value, if({ahead}, 'roster', 'projection') as evidence,
            if({ahead}, make_date(year + 1, 1, 4), as_of) as as_of, {ahead} as has_seat_counts
        ) from chamber_polarization where {last}""",
        *(
            f"insert into {table} select * replace (year + 1 as year) from {table} where {last} and {which}"
            for table, which in {
                "party_positions": "true",
                "chamber_draws": "true",
                "chamber_composition": ahead,
                "legislator_scores": ahead,
            }.items()
        ),
        f"delete from chamber_changes where {ahead} and span = 'ten_years'",
        f"update chamber_changes set year = year + 1 where {ahead}",
        f"update chamber_rankings set year = year + 1, value = value + 0.01 where {ahead}",
    ]


def derive_overview(export):
    """Run the two marts that sum up the other public tables, as a build would."""
    names = f"'{ROOT}/seeds/reference/ref_chamber_names.csv'"
    macros = "".join((ROOT / f"macros/{name}.sql").read_text() for name in ("parties", "nowcast"))
    macros = macros.replace("macro is_nonpartisan", "macro needs_a_seed")
    for mart in ("chamber_cautions", "chamber_overview"):
        query = Template(macros + (ROOT / f"models/marts/overview/{mart}.sql").read_text()).render(
            ref=lambda name: names if name == "ref_chamber_names" else name,
            is_nonpartisan=lambda: "(state = 'NE')",
            dataset=lambda: "(select dataset from build_info)",
        )
        export.execute(f"create or replace table {mart} as {query}")


def edited(home, target, new_home, *statements):
    """Copy the export's database into `new_home`, run these statements, and return its path."""
    path = exported(new_home, target)
    path.parent.mkdir(parents=True)
    shutil.copy(exported(home, target), path)
    with duckdb.connect(path) as export:
        for statement in statements:
            export.execute(statement)
        derive_overview(export)
    return path
