"""Put a user's file in the store, under a name with which a build reads what `add` showed."""

from contextlib import suppress
from pathlib import Path, PurePosixPath

import pandas as pd

from polarization.common.errors import InputError
from polarization.common.paths import sha256
from polarization.sources.kind import Reading
from polarization.sources.store.files import (
    StoredFile,
    move_in,
    next_name,
    stage_copy,
    staging,
)
from polarization.sources.store.inputs import Inputs
from polarization.sources.store.pins import pins
from polarization.sources.tabular.context import Stated


def add(
    raw: Path,
    path: Path,
    reading: Reading,
    given_year: int | None = None,
    stated: Stated | None = None,
) -> tuple[str, bool]:
    """Copy a checked file in, unchanged. Returns its stored name, and whether it is new."""
    with staging(raw) as folder:
        inputs, digest = Inputs.of(raw), sha256(path)
        if release_name := reading.kind.stored_name(path, reading):
            if twin := _same_release(inputs, release_name, digest, reading):
                return twin, False
            names = [release_name]
        else:
            if twin := _winning_twin(inputs, digest, reading, stated or Stated()):
                return twin, False
            years = dict.fromkeys([given_year or reading.year, given_year])
            names = [next_name(raw, reading.kind.folder, year, path.name, stated) for year in years]
        staged = stage_copy(path, folder)
        if sha256(staged) == digest:
            for file in (StoredFile(name, staged) for name in names):
                is_same_context = (file.original_name, file.year) == (path.name, given_year)
                if (is_same_context and not release_name) or _reads_as(file, reading):
                    move_in(staged, raw, file.name)
                    return file.name, True
    raise InputError(
        f"{reading.name}: a build would read other values from it than were shown, so it was not "
        "stored. Close any program that is writing it, give it a year column, and try again."
    )


def _reads_as(file: StoredFile, reading: Reading) -> bool:
    with suppress(InputError):
        return file.read().tables == reading.tables
    return False


def _winning_twin(inputs: Inputs, digest: str, reading: Reading, stated: Stated) -> str | None:
    """A stored file with the same bytes that reads the same, unless a later one overrides it."""
    for at, file in reversed(list(enumerate(inputs.files))):
        if (
            file.sha256 == digest
            and (file.is_added or file.folder == reading.kind.folder)
            and file.stated.all_reelected >= stated.all_reelected
            and _reads_as(file, reading)
        ):
            later = [other for other in inputs.files[at + 1 :] if other.precedence]
            return None if _any_overlaps(inputs, later, reading) else file.name
    return None


def _any_overlaps(inputs: Inputs, files: list[StoredFile], reading: Reading) -> bool:
    """Whether any of the files may give a value that this reading gives too."""
    ours = _subjects(reading)
    for file in files:
        with suppress(InputError):
            other = inputs.reader.read(file).reading()
            theirs = _subjects(other)
            shared = ours.columns.intersection(theirs.columns)
            # A feature is one feature, whichever kind of file gives it.
            is_related = "feature" in shared or reading.tables.keys() & other.tables.keys()
            if is_related and ("year" not in shared or len(ours.merge(theirs))):
                return True
    return False


def _subjects(reading: Reading) -> pd.DataFrame:
    rows = reading.preview().filter(["state", "year", "feature"]).drop_duplicates()
    return rows.astype("str").apply(lambda column: column.str.casefold())


def _same_release(inputs: Inputs, name: str, digest: str, reading: Reading) -> str | None:
    """The stored file that this one repeats. Refuses one that would displace another file."""
    release = PurePosixPath(name).with_suffix("")
    rivals = [file for file in inputs.files if PurePosixPath(file.name).with_suffix("") == release]
    if rivals and rivals[-1].sha256 == digest:
        return rivals[-1].name
    for other in reversed(rivals):
        if other.precedence or other.name == name:
            raise InputError(
                f"{reading.name}: {other.shown} already holds release {reading.release}, and is "
                "another file. Give this one its own month with --release, or move that one away."
            )
    if name in pins() and pins()[name].sha256 != digest:
        forms = ", ".join(reading.kind.release_forms)
        raise InputError(
            f"{reading.name}: {name} is the name of a pinned file, and this is another file. Give "
            f"it its own month with --release, or add it in another of these forms: {forms}."
        )
    return None
