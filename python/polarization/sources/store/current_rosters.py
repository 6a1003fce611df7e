"""Refresh a year's seats from Open States' rosters: all 50 states, or none."""

from datetime import date
from functools import partial
from pathlib import Path

from polarization.errors import InputError
from polarization.reference import seed
from polarization.sources.reading import read_file
from polarization.sources.store.download import download_file
from polarization.sources.store.fetch import with_progress
from polarization.sources.store.files import move_in, next_name, sha256, staging, stored_files
from polarization.sources.store.inputs import Inputs
from polarization.sources.tabular.context import Context, Stated

ROSTERS_URL = "https://data.openstates.org/people/current"
MIXED = (
    "From November to February a current roster mixes two legislatures: some states already list "
    "the winners of the election, and others still list the outgoing members."
)
# The largest real roster is under 1 MB.
_LIMIT_BYTES = 20 * 10**6


def is_mixed(today: date) -> bool:
    return today.month in (11, 12, 1, 2)


def has_seats(raw: Path, year: int) -> bool:
    """Whether we already know any chamber's seats in a year."""
    stored = Inputs.of(raw).frame
    return year in set(seed("seat_tally").year) or any(
        year in set(stored(source).year) for source in ("seats", "rosters")
    )


def refresh_seats(raw: Path, year: int, base_url: str = ROSTERS_URL) -> str | None:
    """Store the rosters as one folder, and return its name. None if nothing has changed."""
    with staging(raw) as folder:
        rosters = folder / "rosters"
        rosters.mkdir()
        for state in with_progress(list(seed("states").state), "Rosters"):
            name = f"{state.lower()}.csv"
            url = f"{base_url.rstrip('/')}/{name}"
            try:
                download_file(name, url, rosters / name, partial(_check, year), _LIMIT_BYTES)
            except InputError as error:
                raise InputError(
                    f"{error}\nNo state's seats were changed, since the 50 rosters are stored "
                    "together. Run `polarization fetch --seats` again later."
                ) from None
        if _already_stored(raw, rosters, year):
            return None
        stored = next_name(raw, "seats", year, "openstates", Stated(fetched_on=date.today()))
        move_in(rosters, raw, stored)
    return stored


def _check(year: int, path: Path) -> None:
    """The reader checks the roster against its chambers, as it does for `add` and a build."""
    if read_file(path, Context(path.name, year)).kind.name != "current_roster":
        raise InputError(f"{path.name}: this is not a roster of legislators.")


def _already_stored(raw: Path, rosters: Path, year: int) -> bool:
    files = stored_files(raw, "seats")
    latest = {
        file.path.name: file.sha256
        for file in files
        if file.precedence == files[-1].precedence and file.year == year
    }
    return latest == {path.name: sha256(path) for path in rosters.iterdir()}
