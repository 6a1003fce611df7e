"""`data/raw/`, the only store of inputs: what is in it, and what its names mean.

A file's name carries all that its bytes do not. `seats/added-003_year-2026_oh.csv` was the third
file added, holds 2026, and was called `oh.csv`. Whatever else was stated follows the year, as
in `year-2027+state-OH+chamber-house+on-2026-12-29`. A release is `shor_mccarty/YYYY-MM.dta`.
"""

import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path, PurePosixPath

from filelock import FileLock

from polarization.common.paths import sha256
from polarization.sources import archives
from polarization.sources.kind import Reading
from polarization.sources.kinds import KINDS
from polarization.sources.reading import read_file
from polarization.sources.store.pins import pins
from polarization.sources.tabular.context import Context, Stated

FOLDERS = sorted({kind.folder for kind in KINDS.values()})
_ADDED = re.compile(
    r"added-(\d+)_(?:year-(\d{4})|as-is)(?:\+state-(?P<state>[A-Z]{2}))?"
    r"(?:\+chamber-(?P<chamber>house|senate))?(?:\+on-(?P<on>\d{4}-\d\d-\d\d))?"
    r"(?P<reelected>\+reelected)?_(?P<name>.*)",
    re.DOTALL,
)
_UNPACKED = re.compile(r"(votes/.+/csv)/[^/]+")
_STAGING = ".polarization-staging-"


@dataclass(frozen=True)
class StoredFile:
    # Relative to `data/raw/`, with forward slashes.
    name: str
    # Where its bytes are: elsewhere while it is staged, or when it stands in for a cited file.
    path: Path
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

    @cached_property
    def _added(self) -> re.Match[str] | None:
        return _ADDED.fullmatch(self.name.split("/")[1])

    @property
    def is_added(self) -> bool:
        return self._added is not None

    @property
    def year(self) -> int | None:
        return int(self._added[2]) if self._added and self._added[2] else None

    @property
    def stated(self) -> Stated:
        if not (said := self._added):
            return Stated()
        day = date.fromisoformat(said["on"]) if said["on"] else None
        return Stated(said["state"], said["chamber"], day, bool(said["reelected"]))

    @property
    def original_name(self) -> str:
        base = PurePosixPath(self.name).name
        return match["name"] if (match := _ADDED.fullmatch(base)) else base

    @property
    def precedence(self) -> int:
        """Where files overlap the highest wins: pinned, then copied in by hand, then as added."""
        if self._added:
            return 1 + int(self._added[1])
        return 0 if self.name in pins() else 1

    def read(self) -> Reading:
        context = Context(
            self.original_name, self.year, stated=self.stated, shown_as=self.shown, is_stored=True
        )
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
    names = (
        path.relative_to(raw)
        for name in ([folder] if folder else FOLDERS)
        for path in (raw / name).rglob("*")
        if path.is_file()
    )
    return in_order(
        [
            StoredFile(_as_text(name.as_posix()), raw / name)
            for name in names
            if not any(map(archives.is_litter, name.parts))
        ]
    )


def strays(raw: Path) -> list[str]:
    """What lies in `data/raw/` outside our folders."""
    names = (path.name for path in raw.glob("*") if not (path.name in FOLDERS and path.is_dir()))
    return sorted(_as_text(name) for name in names if not archives.is_litter(name))


def _as_text(name: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which no table could."""
    return name.encode(errors="replace").decode()


def next_name(
    raw: Path, folder: str, year: int | None, original: str, stated: Stated | None = None
) -> str:
    """A name that outranks every stored file. Ask for it, and use it, inside `staging`."""
    number = max([1, *(file.precedence for file in stored_files(raw))])
    said = [f"year-{year}" if year else "as-is"]
    if stated:
        tags = {"state": stated.state, "chamber": stated.chamber, "on": stated.fetched_on}
        said += [f"{tag}-{value}" for tag, value in tags.items() if value]
        said += ["reelected"] * stated.all_reelected
    return f"{folder}/added-{number:03}_{'+'.join(said)}_{_as_text(original)}"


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
