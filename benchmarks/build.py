"""Real builds, each as a multiple of one by version 0.3.0 in the same run.

Each version has its own pinned files, and a first build has to read them.
"""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from measuring import HOME, real, report, run

RELEASED = "63a1c55"
ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-c", "from polarization.cli import main; main()"]
SESSION = "votes/legiscan_AZ_2025-2025.zip"
# Each roll call again on the next two days, as another bill. The files are still read only once.
THRICE = """
select * exclude (again) replace (
    roll_call_id || repeat('+', again) as roll_call_id,
    voted_on + again as voted_on,
    bill || repeat('+', again) as bill
)
from ({}) as once, (values (0), (1), (2)) as copies (again)
"""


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


def polarization(code: Path, home: Path, *words: str | Path) -> tuple[float, float]:
    return run(*COMMAND, *words, home=home, code=code / "python")


def measure(code: Path, home: Path, roster: Path) -> Iterator[tuple[float, float]]:
    fill(home, code)
    yield polarization(code, home, "build")
    yield polarization(code, home, "build")
    polarization(code, home, "add", roster)
    yield polarization(code, home, "build")


def new_session(home: Path) -> tuple[float, float]:
    """A pinned session is taken out, and comes back as a user's download."""
    download = (home / "data/raw" / SESSION).rename(home / "download.zip")
    with zipfile.ZipFile(download, "a") as archive:
        archive.comment = b"Not the pinned bytes."
    polarization(ROOT, home, "build")
    polarization(ROOT, home, "add", download)
    return polarization(ROOT, home, "build")


def after_a_fetch(home: Path) -> tuple[float, float]:
    """Our `fetch` reads and checks the files, which version 0.3.0 left to its first build."""
    polarization(ROOT, home, "fetch", "--mirror", HOME / "data/raw")
    return polarization(ROOT, home, "build")


def three_times(work: Path) -> tuple[float, float]:
    code, home = work / "thrice", work / "thrice_home"
    for name in ("macros", "models", "python", "seeds", "tests/generic", "tests/singular"):
        shutil.copytree(ROOT / name, code / name)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, code)
    model = code / "models/staging/votes/stg_roll_calls.sql"
    model.write_text(THRICE.format(model.read_text()))
    fill(home, code)
    measured = polarization(code, home, "build")
    once, thrice = (
        pq.read_metadata(own / "exports/real/member_votes.parquet").num_rows
        for own in (work / "new", home)
    )
    print(f"{thrice:,} votes are {thrice / once:.2f} times {once:,}.")
    return measured


def row(name: str, ours: tuple[float, float], against: str, theirs: tuple[float, float]):
    print(name, ours, theirs, flush=True)
    return {
        "build": name,
        "seconds": round(ours[0], 1),
        "peak MB": round(ours[1]),
        "set against": against,
        "its seconds": round(theirs[0], 1),
        "its peak MB": round(theirs[1]),
        "times its seconds": round(ours[0] / theirs[0], 2),
    }


def main(work: Path) -> None:
    subprocess.run(["git", "archive", "-o", work / "code.zip", RELEASED], cwd=ROOT, check=True)
    shutil.unpack_archive(work / "code.zip", work / "code")
    write_roster(roster := work / "mi.csv")
    # Or whichever build came first would pay for reading the libraries from disk.
    run(sys.executable, "-c", "import dbt.cli.main, sklearn, tensorflow")
    # The two take turns, since a machine's speed drifts from one minute to the next.
    ours, theirs = measure(ROOT, work / "new", roster), measure(work / "code", work / "old", roster)
    turns = zip(ours, theirs, strict=True)
    first, fetched = next(turns), after_a_fetch(work / "fetched")
    same, listed = turns
    rows = [
        row("first build", first[0], "0.3.0's", first[1]),
        row("first build after fetch", fetched, "0.3.0's", first[1]),
        row("nothing changed", same[0], "0.3.0's", same[1]),
        row("one state's new roster", listed[0], "0.3.0's", listed[1]),
        row("one state's new session", new_session(work / "new"), "0.3.0's new roster", listed[1]),
        row("first build, three times the votes", three_times(work), "our first build", first[0]),
    ]
    report("build", rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
