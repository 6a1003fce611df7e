"""The rows behind each dbt source, and what a build has to say of `data/raw/`."""

import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset as ds

from polarization import notices
from polarization.common.errors import InputError
from polarization.common.keys import key_for
from polarization.common.parallel import result_of
from polarization.sources.checks import feeding
from polarization.sources.checks.links import void_notes
from polarization.sources.store import stated
from polarization.sources.store.door import Record, Store, folders_of, release_forms
from polarization.sources.store.files import FOLDERS, stored_files, strays
from polarization.sources.store.licences import open_files, open_pins
from polarization.sources.store.pins import in_words, pins
from polarization.sources.store.reader import Reader
from polarization.sources.store.selection import selected_files
from polarization.sources.store.standing import SKIPPED, standings, without_name

_FETCH = "Run `polarization fetch` (or `make real`) first."
_FILES = pa.schema(
    dict.fromkeys(("path", "sha256", "kind", "origin", "status", "reason", "stated"), pa.string())
)


def listing(store: Store) -> pa.Table:
    """Every file, with where it came from and whether it counts."""
    rows = [
        {
            "path": file.name,
            "sha256": file.sha256 if each.record.refusal else store.reader.identity(file),
            "kind": each.record.kind.name if each.record.parsed else None,
            "origin": file.origin,
            "status": each.status,
            "reason": each.reason or None,
            "stated": stated.as_json(file.stated) if file.said else None,
        }
        for each in standings(store, store.records())
        for file in each.record.file.parts
    ]
    return pa.Table.from_pylist(rows, _FILES)


class Sources:
    """One build's view of the store: the files that were in it when the build first looked."""

    def __init__(
        self, raw: Path, warn: Callable[[str], None] = notices.warn, *, only_open: bool = False
    ) -> None:
        self._raw, self._warn = raw, warn
        self._said: set[str] = set()
        self._lock = threading.Lock()
        self.load = cache(self._load)
        selected = selected_files()
        self._is_repeat = selected is not None
        files = stored_files(raw) if selected is None else selected
        self._sees_all = not (self._is_repeat or only_open)
        reader = Reader(raw, may_write=True)
        used = open_files(files, reader, self._is_repeat) if only_open else files
        self._store = Store(used, reader)
        held = {file.name for file in used}
        # A repeat has the files that it had, whatever this version pins.
        wanted = () if self._is_repeat else open_pins() if only_open else pins()
        self._lacking = [p for p in pins().values() if p.path in wanted and p.path not in held]
        if left_out := [f.shown for f in files if f.name not in held and f.name not in pins()]:
            self._say(
                f"The open edition leaves out {', '.join(left_out)}: it takes only files that we "
                "pinned or fetched, under terms that allow commercial reuse."
            )
        for name in () if self._is_repeat else strays(raw):
            self._say(
                f"Skipped data/raw/{name}: it is outside the folders that a build reads. If it is "
                "data, bring it in with `polarization add`. To remove it, delete it or move it out."
            )

    def _load(self, source: str) -> ds.Dataset:
        store, folders = self._store, FOLDERS if source == "files" else folders_of(source)
        # Before the lock, so that a small source need not wait for a large one.
        for reading in store.reader.read_ahead([f for f in store.files if f.folder in folders]):
            result_of(reading)
        with self._lock:
            for folder in folders:
                for record in store.records(folder):
                    self._report_refusal(record)
        if source == "files":
            files = listing(store)
            if self._sees_all:
                store.reader.forget_others()
            return ds.dataset(files)
        with self._lock:
            for kind in feeding(source):
                # A kind's first source is the one that its pinned files are there for.
                if next(iter(kind.tables)) == source:
                    self._require(kind.folder, source)
            for record in store.giving(source):
                self._report_parts(record)
            if source == "link_overrules" and len(overrules := store.frame(source)):
                for note in void_notes(overrules, store.frame("member_scores")):
                    self._say(note)
            return store.rows(source)

    def key(self, source: str, state: str | None = None) -> str | None:
        """What stands for a loaded source's rows, or for one state's, if anything does."""
        if source == "files":
            return None
        records = self._store.giving(source, [state] if state else None)
        return key_for(__name__, [(record.key, record.file.precedence) for record in records])

    def keys(self, source: str) -> dict[str, str | None]:
        read = (record.parsed for record in self._store.giving(source))
        states = {state for parsed in read if parsed for state in parsed.states}
        return {state: self.key(source, state) for state in sorted(states)}

    def _require(self, folder: str, source: str) -> None:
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
            elif not self._store.giving(source):
                causes = [_why(record) for record in self._store.records(folder)]
                none = f"data/raw/{folder} in {home} holds no release. {_FETCH}"
                raise InputError("\n".join([none, *causes]))

    def _report_refusal(self, record: Record) -> None:
        if record.refusal and self._is_repeat:
            raise InputError(f"This version refuses one of the inputs to repeat. {_why(record)}")
        is_idle = record.verdict.unused and not record.file.stated.fetched_on
        if record.refusal or (is_idle and record.verdict.left_out + record.faults):
            cause = without_name(record.refusal or record.verdict.unused, record)
            self._say(
                f"{SKIPPED.title()} {record.file.shown}, which stays on disk: {cause} "
                f"{_way_out(record)}"
            )

    def _report_parts(self, record: Record) -> None:
        """A fetch has said what it left out, and the user can do nothing about it."""
        causes = record.faults + record.verdict.left_out
        file = record.file
        if causes and not (
            file.origin == "pinned" or file.stated.fetched_on or record.verdict.unused
        ):
            more = [f"And {len(causes) - 3} more."] if len(causes) > 3 else []
            shown = [without_name(cause, record) for cause in causes[:3]]
            self._say(
                f"Skipped part of {file.shown}, which stays on disk: {' '.join(shown + more)} "
                f"{_way_out(record)}"
            )

    def _say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._warn(notices.printable(message))


def _why(record: Record) -> str:
    return f"{record.file.shown}: {without_name(record.refusal, record)}"


def _way_out(record: Record) -> str:
    how = "delete it" if record.file.origin == "copied" else "use `polarization remove`"
    return f"To remove it, {how}. A corrected file comes in with `polarization add`."
