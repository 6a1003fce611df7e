"""`data/cache/`: what is slow to work out, such as a file's checked rows or a model's fits.

An entry's name ends in the hash of its bytes, so one that is cut short or altered is just a miss.
Nothing here ever fails: a cache that cannot be read or written only costs time.
"""

import ast
import hashlib
import os
import re
import uuid
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

from polarization.common.reference import seed_path

# key, part and hash; or key, part and a random number for an entry that is still being written.
_ENTRY = re.compile(r"([0-9a-f]{32})\.(\w+)\.[0-9a-f]{32}\.(parquet|json|part)")
_ROOT = Path(__file__).parents[3]
_LIBRARIES = (
    *("beautifulsoup4", "duckdb", "nicknames", "numpy", "openpyxl", "pandas", "pyarrow"),
    *("python-dateutil", "pyyaml", "rapidfuzz", "rdata", "scikit-learn", "scipy"),
    "statsmodels",
    *("tensorflow", "tensorflow-cpu"),
)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def key_for(module: str, *facts: object) -> str:
    """The key of what this module's code makes of these facts."""
    return _digest(repr([_version(module), *facts]).encode())


@cache
def _version(module: str) -> str:
    """Changes with the code, its seeds or the libraries, so nobody has to remember to raise it."""
    parts = sorted(_digest(file.read_bytes()) for file in files_behind(module))
    versions = [found.version for name in _LIBRARIES for found in distributions(name=name)]
    return _digest(" ".join(parts + versions).encode())


def files_behind(module: str) -> set[Path]:
    """A module's file, those of ours that it imports at any remove, and the seeds they read."""
    files, waiting = set(), [module]
    while waiting:
        stem = _ROOT.joinpath(*waiting.pop().split("."))
        file = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
        if file.is_file() and file not in files:
            code = file.read_text(encoding="utf-8")
            files |= {file, *map(seed_path, re.findall(r'\bseed\("(\w+)"\)', code))}
            waiting += (name for name in _imports(code) if name.startswith("polarization."))
    return files


@cache
def _imports(code: str) -> list[str]:
    names: list[str] = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom):
            names += (str(node.module), *(f"{node.module}.{each.name}" for each in node.names))
        elif isinstance(node, ast.Import):
            names += (each.name for each in node.names)
    return names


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
                if _digest(entry.read_bytes()) == name.split(".")[2]:
                    return entry
                entry.unlink()
            self._listed.pop((key, part), None)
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
        self._listed[key, part] = entry.name
        return entry

    def keep_only(self, keys: Collection[str]) -> None:
        """Delete our other entries. A file with any other sort of name is not ours to delete."""
        for match in self._ours():
            if match[1] not in keys or match[3] == "part":
                with suppress(OSError):
                    (self._folder / match[0]).unlink()
