"""`data/cache/`: what is slow to work out of a stored file, such as its checked rows.

An entry's name ends in the hash of its bytes, so one that is cut short or altered is just a miss.
Nothing here ever fails: a cache that cannot be read or written only costs time.
"""

import os
import re
import uuid
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from polarization.common.keys import digest

# key, part and hash; or key, part and a random number for an entry that is still being written.
_ENTRY = re.compile(r"([0-9a-f]{32})\.(\w+)\.[0-9a-f]{32}\.(parquet|json|part)")


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._listed: dict[tuple[str, str], str] = {}
        self._listed_at: int | None = None

    def _changed_at(self) -> int | None:
        with suppress(OSError):
            return self._folder.stat().st_mtime_ns
        return None

    def _ours(self) -> list[re.Match[str]]:
        try:
            return [match for e in os.scandir(self._folder) if (match := _ENTRY.fullmatch(e.name))]
        except OSError:
            return []

    def get(self, key: str, part: str) -> Path | None:
        # A worker may have written it since the folder was last listed.
        if (key, part) not in self._listed and self._listed_at != (
            changed_at := self._changed_at()
        ):
            self._listed = {(m[1], m[2]): m[0] for m in self._ours() if m[3] != "part"}
            self._listed_at = changed_at
        if name := self._listed.get((key, part)):
            entry = self._folder / name
            with suppress(OSError):
                if digest(entry.read_bytes()) == name.split(".")[2]:
                    return entry
                entry.unlink()
            self._listed.pop((key, part), None)
        return None

    def put(self, key: str, part: str, suffix: str, content: bytes) -> Path | None:
        """None if the entry could not be written."""
        entry = self._folder / f"{key}.{part}.{digest(content)}.{suffix}"
        unfinished = self._folder / f"{key}.{part}.{uuid.uuid4().hex}.part"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            unfinished.write_bytes(content)
            unfinished.replace(entry)
        except OSError:
            with suppress(OSError):
                unfinished.unlink()
            return None
        self._listed[key, part] = entry.name
        return entry

    def keep_only(self, keys: Collection[str]) -> None:
        """Delete our other entries. A file with any other sort of name is not ours to delete."""
        for match in self._ours():
            if match[1] not in keys or match[3] == "part":
                with suppress(OSError):
                    (self._folder / match[0]).unlink()
