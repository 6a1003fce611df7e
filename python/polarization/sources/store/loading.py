"""The rows behind each dbt source, and what a build has to say of `data/raw/`."""

import threading
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset as ds

from polarization import notices
from polarization.common.errors import InputError
from polarization.common.parallel import result_of
from polarization.sources.kinds import feeding
from polarization.sources.publishers.link_overrules import void_notes
from polarization.sources.store.files import FOLDERS, StoredFile, stored_files, strays
from polarization.sources.store.inputs import Inputs, folders_of, release_forms
from polarization.sources.store.licences import open_files, open_pins
from polarization.sources.store.pins import in_words, pins
from polarization.sources.store.reader import Parsed, Reader
from polarization.sources.store.selection import selected_files

_FETCH = "Run `polarization fetch` (or `make real`) first."
_FILES = pa.schema(dict.fromkeys(("path", "sha256", "kind"), pa.string()))


class Sources:
    """One build's view of the store: the files that were in it when the build first looked."""

    def __init__(
        self, raw: Path, warn: Callable[[str], None] = notices.warn, *, only_open: bool = False
    ) -> None:
        self._raw, self._warn = raw, warn
        self._said: set[str] = set()
        # Why each folder's skipped files were skipped.
        self._causes: dict[str, list[str]] = defaultdict(list)
        self._lock = threading.Lock()
        selected = selected_files()
        self._is_repeat = selected is not None
        files = stored_files(raw) if selected is None else selected
        self._sees_all = not (self._is_repeat or only_open)
        reader = Reader(raw, may_write=True)
        self._inputs = Inputs(open_files(files, reader) if only_open else files, reader, self._skip)
        held = {file.name for file in self._inputs.files}
        # A repeat has the files that it had, whatever this version pins.
        wanted = () if self._is_repeat else open_pins() if only_open else pins()
        self._lacking = [p for p in pins().values() if p.path in wanted and p.path not in held]
        if left_out := [f.shown for f in files if f.name not in held and f.name not in pins()]:
            self._say(
                f"The open edition leaves out {', '.join(left_out)}: we do not know of terms that "
                "allow commercial reuse."
            )
        for name in () if self._is_repeat else strays(raw):
            self._say(
                f"Skipped data/raw/{name}: it is outside the folders that a build reads. If it is "
                "data, bring it in with `polarization add`. To remove it, delete it or move it out."
            )

    def load(self, source: str) -> ds.Dataset:
        folders = FOLDERS if source == "files" else folders_of(source)
        # Before the lock, so that a small source need not wait for a large one.
        files = [file for file in self._inputs.files if file.folder in folders]
        for reading in self._inputs.reader.read_ahead(files):
            result_of(reading)
        with self._lock:
            if source == "files":
                return ds.dataset(self._files())
            for kind in feeding(source):
                # A kind's first source is the one that its pinned files are there for.
                if next(iter(kind.tables)) == source:
                    self._require(kind.folder)
            for folder in folders:
                for parsed in self._inputs.standing(folder):
                    self._report_dropped(parsed)
            if source == "link_overrules" and len(overrules := self._inputs.frame(source)):
                for note in void_notes(overrules, self._inputs.frame("member_scores")):
                    self._say(note)
            return self._inputs.rows(source)

    def _files(self) -> pa.Table:
        reader = self._inputs.reader
        rows = [
            {"path": file.name, "sha256": reader.identity(file), "kind": read.kind.name}
            for folder in FOLDERS
            for read in self._inputs.accepted(folder)
            if not (
                self._inputs.needs_seating([read]) and read.file in self._inputs.seating.skipped
            )
            for file in (*read.file.beside, read.file)
        ]
        if self._sees_all:
            reader.forget_others()
        return pa.Table.from_pylist(rows, _FILES)

    def _require(self, folder: str) -> None:
        """A missing pinned file is an error: its years would otherwise be interpolated quietly."""
        home = self._raw.parent.parent
        for pin in (pin for pin in self._lacking if pin.folder == folder):
            if pin.is_optional:
                self._say(
                    "`polarization fetch` would add optional files that data/raw/ lacks: "
                    f"{in_words([pin for pin in self._lacking if pin.is_optional])}. They tell who "
                    "sits in each chamber and how they vote. This build uses the evidence it has."
                )
            elif not release_forms(folder):
                raise InputError(f"data/raw/{pin.path} is missing from {home}. {_FETCH}")
            # Any one release will do.
            elif not self._inputs.standing(folder):
                none = f"data/raw/{folder} in {home} holds no release. {_FETCH}"
                raise InputError("\n".join([none, *self._causes[folder]]))

    def _skip(self, file: StoredFile, cause: InputError) -> None:
        if self._is_repeat:
            raise InputError(f"This version refuses one of the inputs to repeat. {cause}")
        self._causes[file.folder].append(str(cause))
        self._say(
            f"Skipped {file.shown}, which stays on disk: {_without_name(str(cause), file)} "
            "To remove it, delete it or move it out of data/raw/. A corrected file comes back in "
            "with `polarization add`."
        )

    def _report_dropped(self, parsed: Parsed) -> None:
        file, causes = parsed.file, parsed.facts["dropped"]
        if self._inputs.needs_seating([parsed]) and (
            verdict := self._inputs.seating.verdicts.get(file)
        ):
            causes = causes + verdict.left_out()
        if causes and file.name not in pins():
            more = [f"And {len(causes) - 3} more."] if len(causes) > 3 else []
            shown = [_without_name(cause, file) for cause in causes[:3]]
            self._say(
                f"Skipped part of {file.shown}, which stays on disk: {' '.join(shown + more)} "
                "To remove it, delete the file, and add a corrected one."
            )

    def _say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._warn(notices.printable(message))


def _without_name(cause: str, file: StoredFile) -> str:
    return " ".join(line.removeprefix(file.shown).lstrip(":, ") for line in cause.splitlines())
