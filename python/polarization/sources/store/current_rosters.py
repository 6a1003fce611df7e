"""Bring Open States' current rosters, and store each chamber under the year that it shows."""

from collections import defaultdict
from datetime import date
from pathlib import Path
from shutil import copyfile

import pandas as pd

from polarization.common.errors import InputError
from polarization.common.reference import seed
from polarization.sources import chambers, election_calendar
from polarization.sources.legislatures import Key
from polarization.sources.publishers import rosters
from polarization.sources.reading import read_file
from polarization.sources.store.download import UnavailableError, download_file
from polarization.sources.store.fetch import Outcome, with_progress
from polarization.sources.store.files import move_in, next_name, staging
from polarization.sources.store.inputs import Inputs
from polarization.sources.tabular.context import Context, Stated

ROSTERS_URL = "https://data.openstates.org/people/current"
_FOLDER = "openstates"
# The largest real roster is under 1 MB.
_LIMIT_BYTES = 20 * 10**6


def refresh_rosters(
    raw: Path, today: date, base_url: str = ROSTERS_URL, year: int | None = None
) -> Outcome:
    """Store what is new. A state that fails is among the problems, and holds up no other.

    A chamber counts for next year once it has voted in this one, unless `year` says otherwise.
    """
    outcome = Outcome()
    with staging(raw) as folder:
        store = _Store(Inputs.of(raw), today, year)
        batches: dict[tuple[int, str | None], list[Path]] = defaultdict(list)
        for state in with_progress(list(seed("states").state), "Rosters"):
            path = folder / f"{state.lower()}.csv"
            try:
                new = store.sort(path, _download(path, base_url, today))
            except InputError as error:
                outcome.problems.append(str(error))
                if isinstance(error, UnavailableError):
                    break
                continue
            for of_year, names in new.items():
                is_whole = names == chambers.chambers_of(state)
                batches[of_year, None if is_whole else names[0]].append(path)
        for (of_year, chamber), paths in batches.items():
            (batch := folder / f"{of_year}-{chamber}").mkdir()
            for path in paths:
                copyfile(path, batch / path.name)
            stated = Stated(chamber=chamber, fetched_on=today)
            move_in(batch, raw, next_name(raw, "seats", of_year, _FOLDER, stated))
    outcome.notes = store.notes()
    return outcome


def _download(path: Path, base_url: str, today: date) -> pd.DataFrame:
    """The reader checks the roster against its chambers, as it does for `add` and a build."""
    found = []

    def check(path: Path) -> None:
        reading = read_file(path, Context(path.name, today.year, stated=Stated(fetched_on=today)))
        if reading.kind.name != "current_roster" or not len(reading.tables["rosters"]):
            raise InputError(f"{path.name}: this is not a roster that names its legislators.")
        found.append(rosters.rows_of(reading))

    download_file(path.name, f"{base_url.rstrip('/')}/{path.name}", path, check, _LIMIT_BYTES)
    return found[-1]


class _Store:
    def __init__(self, inputs: Inputs, today: date, year: int | None) -> None:
        self._today, self._year = today, year
        self._stored: list[Key] = []
        self._unchanged: list[Key] = []
        # Chambers that still list, or may still list, the members from before their election.
        self._kept_back: list[Key] = []
        self._legislatures = inputs.seating.legislatures
        # A user's correction stands until Open States' own roster changes.
        self._fetched = {
            key: rows
            for file, verdict in inputs.seating.verdicts.items()
            if file.name.split("/")[1].endswith(f"_{_FOLDER}")
            for key, rows in verdict.rosters.items()
        }

    def sort(self, path: Path, rows: pd.DataFrame) -> dict[int, list[str]]:
        """Record what becomes of one state's chambers. Returns those to store, by their year."""
        state = rows.state.iloc[0]
        years = {chamber: self._year_of(state, chamber) for chamber in rows.chamber.unique()}
        try:
            verdict = self._legislatures.judge(rows.assign(year=rows.chamber.map(years)), False)
        except InputError as error:
            raise InputError(f"{path.name}: {error}") from None
        self._kept_back += verdict.outgoing
        standing, changed = defaultdict(list), set()
        for key, members in verdict.rosters.items():
            _, year, chamber = key
            # With nothing to compare a roster with, only time shows that the winners are in it.
            is_too_soon = not self._year and str(self._today) < f"{year}-{rosters.COUNTED_ON}"
            if key in verdict.unchecked and is_too_soon:
                self._kept_back.append(key)
                continue
            standing[year].append(chamber)
            held = (self._fetched.get(key), self._legislatures.rosters.get(key))
            if any(other is not None and _who(other) == _who(members) for other in held):
                self._unchanged.append(key)
            else:
                self._stored.append(key)
                changed.add(year)
        # A chamber that has not changed goes with one that has, for which it may be the evidence.
        return {year: standing[year] for year in changed}

    def notes(self) -> list[str]:
        notes = [f"Stored rosters {names}." for names in _by_year(self._stored)]
        if self._unchanged:
            notes.append(f"The rosters of {len(self._unchanged)} chambers have not changed.")
        return notes + [
            f"Kept back, as not yet shown to have turned over since the election, rosters {names}. "
            "That year stays a projection for any that has no other roster of it."
            for names in _by_year(self._kept_back)
        ]

    def _year_of(self, state: str, chamber: str) -> int:
        year = self._today.year
        has_voted = election_calendar.votes_in(state, chamber, year)
        return self._year or year + (has_voted and self._today > election_calendar.day(year))


def _who(rows: pd.DataFrame) -> set[tuple[object, ...]]:
    cells = rows[["id", "name", "party", "district"]].to_numpy(object, na_value=None)
    return set(map(tuple, cells))


def _by_year(keys: list[Key]) -> list[str]:
    """As in "for 2027: AK, KS house". A state's name alone stands for all its chambers."""
    years: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for state, year, chamber in sorted(keys):
        years[year][state].append(chamber)
    return [
        f"for {year}: "
        + ", ".join(
            state if names == chambers.chambers_of(state) else f"{state} {names[0]}"
            for state, names in states.items()
        )
        for year, states in sorted(years.items())
    ]
