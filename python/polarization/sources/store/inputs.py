"""Which stored files count: each is read, checked against the others, and used or skipped."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from operator import attrgetter
from pathlib import Path

import pandas as pd
import pyarrow.dataset as ds

from polarization.common.errors import InputError
from polarization.notices import Progress
from polarization.sources.kind import Kind
from polarization.sources.kinds import KINDS, feeding
from polarization.sources.publishers.shor_mccarty import RELEASE
from polarization.sources.store.files import StoredFile, as_datasets, stored_files
from polarization.sources.store.pins import pins
from polarization.sources.store.reader import Parsed, Reader, rows_of
from polarization.sources.store.seating import Seating

_TABLE_FOLDERS = {
    kind.folder for kind in KINDS.values() if kind.read_grid and not kind.release_forms
}


def release_forms(folder: str) -> list[str]:
    """The suffixes that a folder of releases takes, and none for another folder."""
    return [form for kind in KINDS.values() if kind.folder == folder for form in kind.release_forms]


def folders_of(source: str) -> list[str]:
    return list(dict.fromkeys(kind.folder for kind in feeding(source)))


class Inputs:
    """A folder is read when it is first needed, so a bad file fails only what depends on it.

    `skip` is told of each file that is left out, and why.
    """

    def __init__(
        self,
        files: list[StoredFile],
        reader: Reader,
        skip: Callable[[StoredFile, InputError], None] = lambda file, cause: None,
    ) -> None:
        self.files, self.reader, self._skip = files, reader, skip
        self._accepted: dict[str, list[Parsed]] = {}

    @classmethod
    def of(cls, raw: Path) -> "Inputs":
        """The store as it stands, for a command that only looks at it."""
        return cls(stored_files(raw), Reader(raw))

    def accepted(self, folder: str) -> list[Parsed]:
        """From the lowest precedence up, or from the oldest release."""
        if folder not in self._accepted:
            # Filled as we go, since each file is checked against those accepted before it.
            self._accepted[folder] = []
            try:
                self._accept(folder)
            except BaseException:
                del self._accepted[folder]
                raise
        return self._accepted[folder]

    def standing(self, folder: str) -> list[Parsed]:
        """Those that give rows: one whole file for each release, since two are never spliced."""
        accepted = self.accepted(folder)
        if release_forms(folder):
            return list({file.facts["release"]: file for file in accepted}.values())
        return accepted

    def _giving(self, source: str) -> list[Parsed]:
        files = (file for name in folders_of(source) for file in self.standing(name))
        return [file for file in files if source in file.parquet]

    @cached_property
    def seating(self) -> Seating:
        return Seating(self._giving("rosters"), self._skip)

    def needs_seating(self, files: list[Parsed]) -> bool:
        """Rosters that are not pinned count only as far as they agree with those before them."""
        return any(read.file.precedence and "rosters" in read.parquet for read in files)

    def rows(self, source: str) -> ds.Dataset:
        rows = rows_of(files := self._giving(source), source)
        if self.needs_seating(files):
            return ds.dataset(self.seating.revised(source, rows.to_table()))
        return rows

    def frame(self, source: str, where: ds.Expression | None = None) -> pd.DataFrame:
        """A source's rows, as a kind's `check` takes them."""
        rows: pd.DataFrame = self.rows(source).to_table(filter=where).to_pandas()
        return rows

    def _accept(self, folder: str) -> None:
        find = self._folder_by_content if folder in _TABLE_FOLDERS else attrgetter("folder")
        files = as_datasets([file for file in self.files if find(file) == folder])
        if release_forms(folder):
            files.sort(key=lambda file: file.name.rpartition(".")[0])
        progress = Progress(f"reading data/raw/{folder}", len(files))
        for file in files:
            parts = [part for part in (*file.beside, file) if part.name in pins()]
            for part in parts:
                self._require_pinned(part)
            try:
                # No file of the user's may push out a pinned one, so that is not checked.
                self._accepted[folder].append(
                    self.reader.read(file) if parts else self._checked(file)
                )
            except _DamagedPinError:
                raise
            except InputError as cause:
                # A download may have stopped between the tables of an optional dataset.
                if parts and not pins()[parts[0].name].is_optional:
                    raise
                self._skip(file, cause)
            progress.advance()

    def _folder_by_content(self, file: StoredFile) -> str:
        """An earlier version may have added a table as one kind that now reads as another."""
        if file.is_added and file.folder in _TABLE_FOLDERS:
            with suppress(InputError):
                if (folder := self.reader.read(file).kind.folder) in _TABLE_FOLDERS:
                    return folder
        return file.folder

    def _require_pinned(self, file: StoredFile) -> None:
        if difference := self.reader.difference(file, pins()[file.name]):
            raise _DamagedPinError(
                f"{file.shown}: this is not the pinned file ({difference}). It may be cut off "
                "or an error page. Move it away and run `polarization fetch`; if it is a file of "
                "your own, bring it back with `polarization add`."
            )

    def _checked(self, file: StoredFile) -> Parsed:
        forms = release_forms(file.folder)
        if forms and not re.fullmatch(
            rf"\w+/{RELEASE}({'|'.join(map(re.escape, forms))})", file.name
        ):
            raise InputError(
                f"{file.shown}: a release must be named YYYY-MM{', '.join(forms[:-1])} or "
                f"{forms[-1]}. Rename it, or bring it in with `polarization add`."
            )
        parsed = self.reader.read(file)
        if parsed.kind.folder != self._folder_by_content(file):
            raise InputError(
                f"{file.shown}: this is {parsed.kind.title}, which does not belong in "
                f"{file.folder}/. Bring it in with `polarization add`."
            )
        # Most kinds have no check, and their rows need not be loaded.
        if parsed.kind.check is not Kind.check:
            parsed.kind.check(parsed.reading(), self.frame)
        return parsed


class _DamagedPinError(InputError):
    """Never a cause to skip another file, though that file's check may be what finds it."""
