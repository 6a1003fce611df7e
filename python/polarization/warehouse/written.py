"""Which files of an export folder we wrote. Those are the only ones that we may delete."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from polarization.paths import DATABASE
from polarization.warehouse.released import unlisted_files

# Each export holds this list of its files, with their hashes.
RECORD = ".polarization-files.json"
# DuckDB's log of changes that a program has made, and that the database file does not hold yet.
WAL = f"{DATABASE}.wal"


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_record(folder: Path, names: Iterable[str], path: Path) -> None:
    hashes = {name: _sha256(folder / name) for name in sorted(names)}
    path.write_text(json.dumps(hashes, indent=2), encoding="utf-8")


def recorded(folder: Path) -> dict[str, str]:
    return dict(json.loads((folder / RECORD).read_bytes()))


def written_files(folder: Path) -> set[str]:
    """The names of the files that are still as we wrote them. One that was edited is the user's."""
    files = {path.name for path in folder.iterdir() if path.is_file() and not path.is_symlink()}
    if WAL in files:
        files.discard(DATABASE)
    try:
        hashes = recorded(folder)
    except (FileNotFoundError, TypeError, ValueError):
        return files & unlisted_files(folder)
    return {name for name in files & hashes.keys() if _sha256(folder / name) == hashes[name]}
