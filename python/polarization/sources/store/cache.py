"""`data/cache/`: what has been worked out from stored files, so that each is read only once.

An entry's name ends in the hash of its bytes, so one that is cut short or altered is just a miss.
Nothing here ever fails: a cache that cannot be read or written only costs time.
"""

import hashlib
import json
import re
import uuid
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from functools import cache
from importlib.metadata import version
from pathlib import Path

from polarization.reference import seed_path

# key, part and hash; or key, part and a random number for an entry that is still being written.
_ENTRY = re.compile(r"([0-9a-f]{32})\.(\w+)\.[0-9a-f]{32}\.(parquet|json|part)")
_PARSERS = ("beautifulsoup4", "duckdb", "openpyxl", "pandas", "pyarrow", "pyyaml", "rdata")
# The reference seeds that a file's rows can depend on.
SEEDS = (
    *("acs_labels", "acs_variables", "chamber_sizes", "election_calendar", "features"),
    *("pinned_files", "seat_tally", "states", "vote_sessions"),
)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


@cache
def _reader_version() -> str:
    """Changes with the readers' code, seeds or libraries, so nobody has to remember to raise it."""
    package = Path(__file__).parents[2]
    files = [
        *(package / "sources").rglob("*.py"),
        package / "reference.py",
        *map(seed_path, SEEDS),
    ]
    parts = sorted(_digest(file.read_bytes()) for file in files)
    return _digest(" ".join([*parts, *map(version, _PARSERS)]).encode())


def key_for(*facts: str) -> str:
    """The year is part of every key, since readers refuse rows that lie too far ahead of it."""
    return _digest(json.dumps([_reader_version(), date.today().year, *facts]).encode())


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._entries = {(match[1], match[2]): match[0] for match in self._ours()}

    def _ours(self) -> list[re.Match[str]]:
        try:
            return [m for file in self._folder.iterdir() if (m := _ENTRY.fullmatch(file.name))]
        except OSError:
            return []

    def get(self, key: str, part: str) -> Path | None:
        if name := self._entries.get((key, part)):
            entry = self._folder / name
            with suppress(OSError):
                if _digest(entry.read_bytes()) == name.split(".")[2]:
                    return entry
                entry.unlink()
        return None

    def put(self, key: str, part: str, suffix: str, content: bytes) -> Path | None:
        """None if the entry could not be written."""
        entry = self._folder / f"{key}.{part}.{_digest(content)}.{suffix}"
        unfinished = self._folder / f"{key}.{part}.{uuid.uuid4().hex}.part"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            unfinished.write_bytes(content)
            unfinished.replace(entry)
        except OSError:
            with suppress(OSError):
                unfinished.unlink()
            return None
        self._entries[key, part] = entry.name
        return entry

    def keep_only(self, keys: Collection[str]) -> None:
        """Delete our other entries. A file with any other sort of name is not ours to delete."""
        for match in self._ours():
            if match[1] not in keys or match[3] == "part":
                with suppress(OSError):
                    (self._folder / match[0]).unlink()
