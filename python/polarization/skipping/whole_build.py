"""Skip a whole build, before dbt is imported, if nothing that it reads or wrote has changed."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from polarization.common.paths import export_dir, home, project_dir, raw_dir, sha256

_PROJECT_FOLDERS = ("analyses", "dbt_packages", "macros", "models", "seeds", "snapshots", "tests")
_PROJECT_SUFFIXES = (".csv", ".md", ".py", ".sql", ".yaml", ".yml")
_ENV_VAR = re.compile(rb"""env_var\(\s*['"](\w+)""")


@dataclass(frozen=True)
class WholeBuild:
    target: str
    # Keys, taken before the build starts: of the stored files, and of all else that it reads.
    stored: str
    setup: str

    @classmethod
    def of(cls, target: str, arguments: list[str]) -> "WholeBuild":
        project = {str(path): path.read_bytes() for path in _project_files()}
        named = {name.decode() for text in project.values() for name in _ENV_VAR.findall(text)}
        package = Path(__file__).parents[1]
        stored = [] if target == "sample" else stored_paths()
        # A home that has been moved keeps its tables, though not what was said of its export.
        variables = {
            name: text.replace(str(home()), "")
            for name, text in os.environ.items()
            if name in named or "DBT_" in name
        }
        code = (path for path in package.rglob("*") if path.suffix != ".pyc")
        facts = [
            arguments,
            {path: hashlib.sha256(text).hexdigest() for path, text in project.items()},
            _hashes(path for path in code if path.name != "__pycache__"),
            variables,
            sorted(path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")),
            sys.version,
            _period(),
        ]
        return cls(target, _key([str(home()), _hashes(stored)]), _key(facts))

    @property
    def _note(self) -> Path:
        return home() / "target" / f"last_{self.target}_build.json"

    def _last(self) -> Any:
        """The last build's note, if nothing has changed since but stored or exported files."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            last = json.loads(self._note.read_bytes())
            if last["setup"] == self.setup and last["warehouse"] == self._warehouse():
                return last
        return None

    def follows_on(self) -> bool:
        return bool(self._last())

    def recall(self) -> list[str] | None:
        """What the last build said, if this one would do the same."""
        with suppress(OSError, KeyError, TypeError):
            last = self._last()
            if last["stored"] == self.stored and last["export"] == self._export(last["export"]):
                return list(last["said"])
        return None

    def hash_the_export(self) -> None:
        """A build needs these hashes at its end, and `sha256` remembers them."""
        with suppress(OSError, KeyError, TypeError):
            self._export(self._last()["export"])

    def note(self, files: list[str], said: list[str]) -> None:
        """Call it once the warehouse is closed. `files` are those of the export."""
        with suppress(OSError):
            left = {"warehouse": self._warehouse(), "export": self._export(files), "said": said}
            self._note.write_text(json.dumps(vars(self) | left), encoding="utf-8")

    def _warehouse(self) -> list[list[int]]:
        """A database's log holds changes that its file does not have yet."""
        path = home() / f"{self.target}.duckdb"
        found = (own.stat() for own in (path, *home().glob(f"{path.name}.wal")))
        return [[own.st_size, own.st_mtime_ns] for own in found]

    def _export(self, files: Iterable[str]) -> dict[str, str]:
        folder = export_dir(self.target)
        logs = (path.name for path in folder.glob("*.duckdb.wal"))
        return {name: sha256(folder / name) for name in (*files, *logs)}


def _key(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def _hashes(paths: Iterable[Path]) -> dict[str, object]:
    return {str(path): path.is_file() and sha256(path) for path in paths}


def stored_paths() -> list[Path]:
    """All that is in `data/raw/`, any of whose folders may be a link."""
    folders = list(raw_dir().glob("*"))
    return [*folders, *(path for folder in folders for path in folder.rglob("*"))]


def _project_files() -> list[Path]:
    root = project_dir()
    inner = (path for name in _PROJECT_FOLDERS for path in (root / name).rglob("*"))
    found = [*root.glob("*.yml"), root / ".dbtignore"]
    found += (path for path in inner if path.suffix in _PROJECT_SUFFIXES)
    return [path for path in found if path.is_file()]


def _period() -> list[object]:
    """A release may be due this month, and a brief says when an election has been held.

    Elections are in the first eight days of November.
    """
    days = date.today(), datetime.now(UTC).date()
    return [[day.year, day.month, min(day.day, 9) * (day.month == 11)] for day in days]
