"""Time and memory from stored roll calls to points, with the pinned votes once and three times.

Each copy is the real data under other states' names. The project's own models run on it, in a
process of their own and without dbt. Reading is left out: it goes file by file, and is cached.
"""

import runpy
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import duckdb
from jinja2 import Template

from measuring import HOME, real, report, run
from polarization.plugin import add_surnames

MODELS = Path(__file__).parents[1] / "models"
STEPS = [
    "intermediate/votes/int_roll_call_labels.sql",
    "intermediate/votes/int_roll_calls.sql",
    "intermediate/votes/int_voters.sql",
    "learning/votes/learn_voter_links.py",
    "intermediate/votes/int_linked_voters.sql",
    "intermediate/votes/int_member_votes.sql",
    "intermediate/votes/int_voting_chambers.sql",
    "learning/votes/learn_ideal_points.py",
]
# Each input, and the columns that must differ from copy to copy.
INPUTS = {
    "staging.stg_roll_calls": ["state", "roll_call_id"],
    "staging.stg_voters": ["state"],
    "reference.ref_chamber_sizes": ["state"],
    "intermediate.int_sitting_members": ["state", "member_id", "person_id"],
    "intermediate.int_person_names": ["person_id"],
    "intermediate.int_listed_people": ["state", "person_id"],
}


def multiply(path, copies):
    with duckdb.connect(path) as warehouse:
        warehouse.execute(f"attach '{HOME / 'real.duckdb'}' as real (read_only)")
        for table, columns in INPUTS.items():
            name = table.split(".")[1]
            warehouse.execute(f"create table {name} as from real.{table} limit 0")
            for copy in ["", *range(1, copies)]:
                renamed = ", ".join(f"{column} || '{copy}' as {column}" for column in columns)
                warehouse.execute(
                    f"insert into {name} select * replace ({renamed}) from real.{table}"
                )


def build(path):
    macros = (MODELS.parent / "macros/votes.sql").read_text().replace("return(0.75)", "0.75")
    with duckdb.connect(path) as warehouse:
        add_surnames(warehouse)
        for step in (MODELS / name for name in STEPS):
            if step.suffix == ".sql":
                sql = Template(macros + step.read_text()).render(ref=str)
            else:
                model = runpy.run_path(step)["model"]
                this = SimpleNamespace(database="votes", identifier=step.stem)
                dbt = SimpleNamespace(ref=warehouse.table, this=this)
                warehouse.register("rows", model(dbt, warehouse))
                sql = "from rows"
            warehouse.execute(f"create table {step.stem} as {sql}")


def measure(copies, votes):
    with tempfile.TemporaryDirectory() as folder:
        # Both in other processes: Linux counts a parent's memory in its child's peak.
        run(
            sys.executable, __file__, "multiply", path := Path(folder) / "votes.duckdb", str(copies)
        )
        seconds, memory = run(sys.executable, __file__, "build", path, home=Path(folder))
        with duckdb.connect(path, read_only=True) as warehouse:
            [(points,)] = warehouse.sql("select count(*) from learn_ideal_points").fetchall()
    return {
        "copies": copies,
        "yeas and nays, millions": round(copies * votes / 1e6),
        "points": points,
        "seconds": round(seconds, 1),
        "peak MB": round(memory),
    }


match sys.argv[1:]:
    case ["multiply", path, copies]:
        multiply(path, int(copies))
    case ["build", path]:
        build(path)
    case sizes:
        votes = real("select sum(len(yeas) + len(nays)) from staging.stg_roll_calls").iloc[0, 0]
        report("votes_at_scale", [measure(int(copies), votes) for copies in sizes or (1, 3)])
