"""Three real builds, each as a multiple of the same build by version 0.3.0 in the same run.

Each version has its own pinned files. Arguments go to the present version's `polarization build`.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from measuring import HOME, real, report, run

RELEASED = "63a1c55"
ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-c", "from polarization.cli import main; main()"]
BUILDS = ("first build", "rebuild with nothing changed", "rebuild after one state's new roster")


def fill(home: Path, code: Path) -> None:
    for name in pd.read_csv(code / "seeds/reference/ref_pinned_files.csv").path:
        if not (HOME / "data/raw" / name).is_file():
            raise SystemExit(f"{HOME / 'data/raw' / name} is missing. Run `make real` first.")
        (home / "data/raw" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(HOME / "data/raw" / name, home / "data/raw" / name)


def write_roster(path: Path) -> None:
    """Michigan's last pinned roster, with an invented member in one seat."""
    roster = real(
        """select state, year, openstates_id as id, name, party as current_party,
            chamber as current_chamber, district as current_district
        from staging.stg_rosters where state = 'MI'
        qualify year = max(year) over () order by all"""
    )
    roster.loc[0, ["id", "name"]] = "ocd-person/invented", "Ivy Invented"
    roster.to_csv(path, index=False)


def measure(code: Path, home: Path, roster: Path, *arguments: str) -> Iterator[tuple[float, float]]:
    def polarization(*words: str | Path) -> tuple[float, float]:
        return run(*COMMAND, *words, home=home, code=code / "python")

    fill(home, code)
    yield polarization("build", *arguments)
    yield polarization("build", *arguments)
    polarization("add", roster)
    yield polarization("build", *arguments)


def main(work: Path) -> None:
    subprocess.run(["git", "archive", "-o", work / "code.zip", RELEASED], cwd=ROOT, check=True)
    shutil.unpack_archive(work / "code.zip", work / "code")
    write_roster(roster := work / "mi.csv")
    # Or whichever build came first would pay for reading the libraries from disk.
    run(sys.executable, "-c", "import dbt.cli.main, sklearn, tensorflow")
    # The two take turns, since a machine's speed drifts from one minute to the next.
    ours = measure(ROOT, work / "new", roster, *sys.argv[1:])
    theirs = measure(work / "code", work / "old", roster)
    rows = [
        {
            "build": name,
            "seconds": round(seconds, 1),
            "0.3.0's seconds": round(old_seconds, 1),
            "times 0.3.0's": round(seconds / old_seconds, 2),
            "peak MB": round(memory),
            "0.3.0's peak MB": round(old_memory),
        }
        for name, (seconds, memory), (old_seconds, old_memory) in zip(
            BUILDS, ours, theirs, strict=True
        )
    ]
    report("build", rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
