"""`add` of one chamber's list in a new home, and after a year of nightly rosters."""

import shutil
import sys
import tempfile
from datetime import date
from pathlib import Path

import numpy as np

from measuring import HOME, real, report, run
from polarization.sources.reading import read_file
from polarization.sources.store.adding import intake
from polarization.sources.tabular.context import Context, Stated

STORED, REPEATS = 600, 5
ROSTERS = real(
    """select state, openstates_id as id, name, party as current_party, chamber as current_chamber,
        district as current_district
    from staging.stg_rosters where year = 2026 order by all"""
)


def fill(home, rosters):
    """Each roster gives one more seat of a state to someone invented."""
    shutil.copytree(HOME / "data", home / "data")
    states = [own.drop(columns="state").copy() for _, own in ROSTERS.groupby("state")]
    stated = Stated(is_fetched=True, fetched_on=date(2026, 6, 1))
    with intake(home / "data/raw") as door:
        for number in range(rosters):
            turn, at = divmod(number, len(states))
            own = states[at]
            own.iloc[0, :2] = f"ocd-person/{number}", f"Ivy Invented{'abcdefghijklm'[turn]}"
            own.to_csv(path := home / f"{sorted(set(ROSTERS.state))[at].lower()}.csv", index=False)
            record = door.offer(path, read_file(path, Context(path.name, stated)), stated).record
            door.enter(record)
            door.keep(record)


def add(home, number):
    ohio = ROSTERS.query("state == 'OH' and current_chamber == 'senate'").drop(columns="id")
    ohio.columns = ["state", "name", "party", "chamber", "district"]
    ohio.iloc[-1, 1] = f"Ansa Quillby{'abcdefgh'[number]}"
    ohio.to_csv(path := home / "senate.csv", index=False)
    command = sys.executable, "-c", "from polarization.cli import main; main()"
    return run(*command, "add", path, "--year", "2026", home=home)[0]


with tempfile.TemporaryDirectory() as folder:
    homes = {count: Path(folder) / str(count) for count in (0, STORED)}
    for count, home in homes.items():
        fill(home, count)
    seconds = np.median([[add(home, n) for home in homes.values()] for n in range(REPEATS)], axis=0)
rows = zip(homes, seconds.round(2), (seconds / seconds[0]).round(2), strict=True)
columns = "stored rosters", "seconds to add a list", "times a new home's"
report("adding", [dict(zip(columns, row, strict=True)) for row in rows])
