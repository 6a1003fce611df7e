"""Time and memory of `polarization add` as a long table grows to 50 MB."""

import sys
import tempfile
from itertools import count, product
from pathlib import Path

from measuring import report, run
from polarization.reference import seed

rows = []
with tempfile.TemporaryDirectory() as folder:
    for megabytes in (5, 25, 50):
        path = Path(folder) / f"{megabytes}.csv"
        with path.open("w") as file:
            file.write("state,year,feature,value\n")
            for number in count():
                keys = product(seed("states").state, range(1990, 2027))
                file.writelines(
                    f"{state},{year},f{number},{year / 7:.2f}\n" for state, year in keys
                )
                if file.tell() >= megabytes * 10**6:
                    break
        seconds, memory = run(
            Path(sys.executable).parent / "polarization", "add", path, home=Path(folder)
        )
        rows.append(
            {
                "MB": megabytes,
                "seconds": round(seconds, 1),
                "seconds per MB": round(seconds / megabytes, 2),
                "peak MB": round(memory),
            }
        )
report("reading", rows)
