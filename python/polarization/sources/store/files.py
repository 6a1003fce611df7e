"""`data/raw/`, the only store of inputs: what is in it, and where each file came from.

`seats/added-003_oh.csv` was the third file added, and was called `oh.csv`. A release is
`shor_mccarty/YYYY-MM.dta`. What was stated of each lies beside it: see `stated.py`.
"""

import json
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from filelock import FileLock

from polarization.common.paths import sha256
from polarization.sources import archives
from polarization.sources.kind import Reading
from polarization.sources.kinds import KINDS
from polarization.sources.reading import read_file
from polarization.sources.store import stated
from polarization.sources.store.pins import pins
from polarization.sources.tabular.context import Context, Stated

FOLDERS = sorted({kind.folder for kind in KINDS.values()})
_ADDED = re.compile(r"\w+/added-(\d+)_(.*)", re.DOTALL)
_UNPACKED = re.compile(r"(votes/.+/csv)/[^/]+")
_STAGING = ".polarization-staging-"


@dataclass(frozen=True)
class StoredFile:
    # Relative to `data/raw/`, with forward slashes.
    name: str
    # Where its bytes are: elsewhere while it is staged, or when it stands in for a cited file.
    path: Path
    # What its record says was stated, and the SHA-256 that it had when we wrote it.
    said: Stated | None = None
    written_as: str | None = None
    # The other tables of an unpacked dataset, which are read with this one.
    beside: tuple["StoredFile", ...] = ()

    @property
    def folder(self) -> str:
        return self.name.partition("/")[0]

    @property
    def shown(self) -> str:
        return f"data/raw/{self.name}"

    @cached_property
    def sha256(self) -> str:
        return sha256(self.path)

    @property
    def parts(self) -> tuple["StoredFile", ...]:
        return *self.beside, replace(self, beside=()) if self.beside else self

    @cached_property
    def _old_name(self) -> tuple[Stated, str] | None:
        return None if self.said else stated.from_old_name(self.name.partition("/")[2])

    @property
    def has_old_name(self) -> bool:
        return self._old_name is not None

    @property
    def lacks_its_record(self) -> bool:
        return bool(_ADDED.fullmatch(self.name)) and not (self.said or self._old_name)

    @property
    def stated(self) -> Stated:
        return self.said or (self._old_name[0] if self._old_name else Stated())

    @property
    def original_name(self) -> str:
        if self._old_name:
            return self._old_name[1]
        return PurePosixPath(added[2] if (added := _ADDED.fullmatch(self.name)) else self.name).name

    @property
    def origin(self) -> str:
        """`pinned`, `fetched`, `added`, or `copied` into the folder by hand."""
        if any(part.name in pins() for part in (self, *self.beside)):
            return "pinned"
        if self.stated.is_fetched and self.written_as in (None, self.sha256):
            return "fetched"
        return "added" if self.said or _ADDED.fullmatch(self.name) else "copied"

    @cached_property
    def precedence(self) -> int:
        """Where files overlap the highest wins: pinned, then copied in by hand, then as added."""
        if added := _ADDED.fullmatch(self.name):
            return 1 + int(added[1])
        return 0 if self.name in pins() else 1

    def read(self) -> Reading:
        folder = self.folder if self.name in pins() else None
        context = Context(self.original_name, self.stated, is_stored=True, pinned_in=folder)
        if not self.beside:
            return read_file(self.path, context)
        with tempfile.TemporaryDirectory() as folder:
            packed = Path(folder) / "dataset.zip"
            parts = {file.name: file.path for file in (*self.beside, self)}
            archives.pack(parts, packed, self.shown, is_kept=False)
            return read_file(packed, context)


def as_datasets(files: list[StoredFile]) -> list[StoredFile]:
    """The same files, but with the tables of an unpacked dataset as one: the last, and the rest."""
    datasets: dict[str, list[StoredFile]] = defaultdict(list)
    for file in files:
        unpacked = _UNPACKED.fullmatch(file.name)
        datasets[unpacked[1] if unpacked else file.name].append(file)
    return [
        replace(last, beside=tuple(rest)) if rest else last for *rest, last in datasets.values()
    ]


def in_order(files: list[StoredFile]) -> list[StoredFile]:
    """From the lowest precedence up."""
    return sorted(files, key=lambda file: (file.precedence, file.name))


def stored_files(raw: Path, folder: str | None = None) -> list[StoredFile]:
    """The files in one of our folders or in all, from the lowest precedence up."""
    paths = {
        path
        for name in ([folder] if folder else FOLDERS)
        for path in (raw / name).rglob("*")
        if path.is_file()
    }
    files = []
    for path in paths:
        name = path.relative_to(raw).as_posix()
        if not (name.endswith(stated.SUFFIX) or any(map(archives.is_litter, name.split("/")))):
            files.append(StoredFile(_as_text(name), path, *_record_of(path)))
    return in_order(files)


def _record_of(path: Path) -> tuple[Stated | None, str | None]:
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
        record = json.loads(path.with_name(path.name + stated.SUFFIX).read_bytes())
        return stated.from_json(record["stated"]), str(record["sha256"])
    return None, None


def strays(raw: Path) -> list[str]:
    """What lies in `data/raw/` outside our folders."""
    names = (path.name for path in raw.glob("*") if not (path.name in FOLDERS and path.is_dir()))
    return sorted(_as_text(name) for name in names if not archives.is_litter(name))


def _as_text(name: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which no table could."""
    return name.encode(errors="replace").decode()


def next_name(files: list[StoredFile], folder: str, original: str) -> str:
    """A name that outranks every one of these files. Ask for it, and use it, inside `staging`."""
    number = max([1, *(file.precedence for file in files)])
    return f"{folder}/added-{number:03}_{_as_text(original)}"


@contextmanager
def staging(raw: Path) -> Iterator[Path]:
    """The store's lock, and a private folder on its disk from which `move_in` takes one step."""
    raw.mkdir(parents=True, exist_ok=True)
    with FileLock(raw.parent / ".lock"):
        for left_by_a_kill in raw.glob(f"{_STAGING}*"):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=raw, prefix=_STAGING) as folder:
            yield Path(folder)


def stage_copy(source: Path, folder: Path) -> Path:
    # Not `shutil.copyfile`, whose error for a full disk names the file that it was reading.
    with source.open("rb") as original, (folder / "file").open("wb") as copy:
        shutil.copyfileobj(original, copy)
    return folder / "file"


def move_in(staged: Path, raw: Path, name: str) -> None:
    (raw / name).parent.mkdir(parents=True, exist_ok=True)
    staged.rename(raw / name)
