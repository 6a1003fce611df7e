"""Bring Open States' current rosters, and store those that change anything."""

import tempfile
from datetime import date
from pathlib import Path

from polarization.common.errors import InputError
from polarization.sources.chambers import states
from polarization.sources.kind import Reading
from polarization.sources.reading import read_file
from polarization.sources.store.adding import intake
from polarization.sources.store.download import UnavailableError, download_file
from polarization.sources.store.fetch import Outcome, with_progress
from polarization.sources.tabular.context import Context, Stated

ROSTERS_URL = "https://data.openstates.org/people/current"
# The largest real roster is under 1 MB.
_LIMIT_BYTES = 20 * 10**6


def refresh_rosters(
    raw: Path,
    today: date,
    base_url: str = ROSTERS_URL,
    year: int | None = None,
    *,
    is_dry: bool = False,
) -> Outcome:
    """A state that fails is among the problems, and holds up no other.

    A chamber counts for next year once it has voted in this one, unless `year` says otherwise.
    """
    outcome, stated = Outcome(), Stated(year, is_fetched=True, fetched_on=today)
    stored, unchanged = [], 0
    with intake(raw, is_dry=is_dry) as door, tempfile.TemporaryDirectory() as folder:
        for state in with_progress(states(), "Rosters"):
            path = Path(folder) / f"{state.lower()}.csv"
            try:
                arrival = door.offer(path, _download(path, base_url, stated), stated)
            except InputError as error:
                outcome.problems.append(str(error))
                if isinstance(error, UnavailableError):
                    break
                continue
            verdict = arrival.record.verdict
            outcome.notes += [f"Kept back: {cause}" for cause in verdict.left_out]
            outcome.notes += verdict.notes + verdict.effect
            outcome.refused += [f"{path.name} is kept back in part: {f}" for f in verdict.faults]
            if arrival.is_new:
                door.enter(arrival.record)
                door.keep(arrival.record)
                stored.append(state)
            else:
                unchanged += 1
    if stored:
        outcome.notes.append(
            f"{'Would store' if is_dry else 'Stored'} the rosters of {', '.join(stored)}."
        )
    if unchanged:
        outcome.notes.append(f"Rosters that change nothing: {unchanged}.")
    return outcome


def _download(path: Path, base_url: str, stated: Stated) -> Reading:
    found = []

    def check(path: Path) -> None:
        reading = read_file(path, Context(path.name, stated))
        if reading.kind.name != "current_roster" or not len(reading.tables["rosters"]):
            raise InputError(f"{path.name}: this is not a roster that names its legislators.")
        found.append(reading)

    download_file(path.name, f"{base_url.rstrip('/')}/{path.name}", path, check, _LIMIT_BYTES)
    return found[-1]
