"""Time and memory of `polarization add` on large tables, beside pandas reading the same file."""

import sys
import tempfile
from itertools import count, product
from pathlib import Path

from measuring import report, run
from polarization.common.reference import seed

KEYS = list(product(seed("states").state, range(1990, 2027)))


def write_long(path, megabytes):
    with path.open("w") as file:
        file.write("state,year,feature,value\n")
        for number in count():
            rows = ([state, str(year), f"f{number}", f"{year / 7:.2f}"] for state, year in KEYS)
            file.writelines(",".join(row) + "\n" for row in rows)
            if file.tell() >= megabytes * 10**6:
                break


def write_wide(path, columns):
    with path.open("w") as file:
        file.write("state,year," + ",".join(f"f{number}" for number in range(columns)) + "\n")
        values = ",".join(f"{number % 97 / 10}" for number in range(columns))
        file.writelines(f"{state},2016,{values}\n" for state in seed("states").state)


TABLES = {
    "long": lambda path: write_long(path, 5),
    "long, ten times the size": lambda path: write_long(path, 50),
    "2,000 columns": lambda path: write_wide(path, 2000),
}

rows = []
for name, write in TABLES.items():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        write(path := home / "table.csv")
        seconds, memory = run(Path(sys.executable).parent / "polarization", "add", path, home=home)
        peer = f"import pandas; pandas.read_csv({str(path)!r}, engine='pyarrow')"
        peer_seconds, _ = run(Path(sys.executable), "-c", peer, home=home)
        rows.append(
            {
                "table": name,
                "MB": round(path.stat().st_size / 10**6, 1),
                "seconds": round(seconds, 1),
                "times pandas, which checks nothing": round(seconds / peer_seconds, 1),
                "peak MB": round(memory),
            }
        )
report("reading", rows)
