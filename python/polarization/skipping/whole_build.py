"""Skip a whole build, before dbt is imported, if nothing that it reads or wrote has changed."""

import hashlib
import json
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from polarization.common.paths import export_dir, home, project_dir, raw_dir, sha256

_PROJECT_FOLDERS = ("analyses", "dbt_packages", "macros", "models", "seeds", "snapshots", "tests")
_PROJECT_SUFFIXES = (".csv", ".md", ".py", ".sql", ".yaml", ".yml")
_ENV_VAR = re.compile(rb"""env_var\(\s*['"](\w+)""")


@dataclass(frozen=True)
class WholeBuild:
    target: str
    # Of all that a build reads, taken before it starts.
    key: str

    @classmethod
    def of(cls, target: str, arguments: list[str]) -> "WholeBuild":
        project = {str(path): path.read_bytes() for path in _project_files()}
        named = {name.decode() for text in project.values() for name in _ENV_VAR.findall(text)}
        package = Path(__file__).parents[1]
        stored = [] if target == "sample" else stored_paths()
        code = (path for path in package.rglob("*") if path.suffix != ".pyc")
        others = [path for path in (*code, *stored) if path.name != "__pycache__"]
        facts = [
            arguments,
            {path: hashlib.sha256(text).hexdigest() for path, text in project.items()},
            {str(path): path.is_file() and sha256(path) for path in others},
            {name: text for name, text in os.environ.items() if name in named or "DBT_" in name},
            sorted(path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")),
            sys.version,
            _period(),
        ]
        return cls(target, hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest())

    @property
    def _note(self) -> Path:
        return home() / "target" / f"last_{self.target}_build.json"

    def recall(self) -> list[str] | None:
        """What the last build said, if this one would do the same."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            last = json.loads(self._note.read_bytes())
            if last["key"] == self.key and last["results"] == self._results(last["files"]):
                return list(last["said"])
        return None

    def note(self, files: list[str], said: list[str]) -> None:
        """Call it once the warehouse is closed. `files` are those of the export."""
        with suppress(OSError):
            last = {"key": self.key, "files": files, "results": self._results(files), "said": said}
            self._note.write_text(json.dumps(last), encoding="utf-8")

    def _results(self, files: list[str]) -> list[object]:
        """A database's log holds changes that its file does not have yet."""
        warehouse, export = home() / f"{self.target}.duckdb", export_dir(self.target)
        logs = [*home().glob(f"{warehouse.name}.wal"), *export.glob("*.duckdb.wal")]
        stamps = [[path.stat().st_size, path.stat().st_mtime_ns] for path in (warehouse, *logs)]
        return [stamps, [sha256(export / name) for name in files]]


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
