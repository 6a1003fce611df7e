"""The one door into the store. Every file passes `Store.admit`, whether added, fetched or found.

It reads the file, sets it against the files before it, and keeps the checked rows as Parquet with
a record of the verdict. The record is redone when the bytes, the code or an earlier file changes.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds
from pyarrow.fs import LocalFileSystem

from polarization.common.errors import InputError
from polarization.common.keys import key_for
from polarization.notices import Progress
from polarization.sources import chambers
from polarization.sources.checks import SCHEMAS, check_of, feeding, releases
from polarization.sources.checks.verdict import Verdict
from polarization.sources.kind import Kind, Reading
from polarization.sources.kinds import KINDS
from polarization.sources.publishers.shor_mccarty import RELEASE
from polarization.sources.store import stated
from polarization.sources.store.files import FOLDERS, StoredFile, as_datasets, stored_files
from polarization.sources.store.pins import pins
from polarization.sources.store.reader import Parsed, Reader

_PARQUET = ds.ParquetFileFormat()
_ORIGIN = pa.schema({"source_file": pa.string(), "precedence": pa.int32()})
_TABLE_FOLDERS = {k.folder for k in KINDS.values() if k.read_grid and not k.release_forms}
# Each chamber and year of these comes whole from one file, so the others need not be opened.
_BY_CHAMBER = ("rosters", "feeds")


class DamagedPinError(InputError):
    """Never a cause to skip another file, though that file's check may be what finds it."""


@dataclass(frozen=True)
class Record:
    """What the door made of a file. One that it refused has a `refusal` and nothing else."""

    file: StoredFile
    parsed: Parsed | None = None
    refusal: str = ""
    key: str = ""
    verdict: Verdict = field(default_factory=Verdict)
    # The sources whose rows the check made, and the chambers and years in those that have them.
    checked: tuple[str, ...] = ()
    chambers: dict[str, list[str]] = field(default_factory=dict)

    @property
    def kind(self) -> Kind:
        assert self.parsed
        return self.parsed.kind

    @property
    def sources(self) -> list[str]:
        return [] if self.refusal else list(dict.fromkeys([*self.kind.tables, *self.checked]))

    @property
    def release(self) -> str | None:
        return self.parsed.facts["release"] if self.parsed else None

    @property
    def faults(self) -> list[str]:
        """The parts that are wrong, whether the reader or a check found them."""
        return [*(self.parsed.facts["dropped"] if self.parsed else ()), *self.verdict.faults]


def release_forms(folder: str) -> list[str]:
    """The suffixes that a folder of releases takes, and none for another folder."""
    return [form for kind in KINDS.values() if kind.folder == folder for form in kind.release_forms]


def folders_of(source: str) -> list[str]:
    return list(dict.fromkeys(kind.folder for kind in feeding(source)))


def _shelf(folder: str) -> str:
    """Rosters lie in two folders, and are judged in one order."""
    return "seats" if folder == "rosters" else folder


class Store:
    """A folder is admitted when it is first needed, so a bad file fails only what depends on it."""

    def __init__(self, files: list[StoredFile], reader: Reader) -> None:
        self.files, self.reader = files, reader
        self._records: dict[str, list[Record]] = {}
        # By source and state, a key that stands for every file admitted so far.
        self._trail: dict[tuple[str, str], str] = {}
        self._holders: dict[str, dict[str, Record]] = defaultdict(dict)

    @classmethod
    def of(cls, raw: Path, *, may_write: bool = False) -> "Store":
        return cls(stored_files(raw), Reader(raw, may_write=may_write))

    def admit(self, file: StoredFile, reading: Reading | None = None) -> Record:
        """Judge a file by those that have been entered. `reading` is that of a new file."""
        is_pinned = file.origin == "pinned"
        try:
            self._check_place(file)
            parsed = self.reader.read(file, reading)
        except DamagedPinError:
            raise
        except InputError as cause:
            # A download may have stopped between the tables of an optional dataset.
            if file.name in pins() and not pins()[file.name].is_optional:
                raise InputError(f"{file.shown}: {cause}") from None
            return Record(file, refusal=str(cause))
        if parsed.kind.folder != self._folder_by_content(file):
            misplaced = f"this is {parsed.kind.title}, which does not belong in {file.folder}/."
            return Record(file, parsed, f"{misplaced} Bring it in with `polarization add`.")
        check = check_of(parsed.kind, is_pinned)
        for source in check.consults:
            for folder in folders_of(source):
                self.records(folder)
        states = parsed.states if "link_overrules" not in parsed.kind.tables else chambers.states()
        earlier = [self._trail.get((source, at)) for source in check.consults for at in states]
        is_early = releases.is_to_come(parsed.facts["release"])
        key = key_for(__name__, parsed.key, file.name, earlier, is_early)
        kept = self.reader.recall(key, "record") or self._judge(key, file, parsed, reading)
        verdict, checked = Verdict(**kept["verdict"]), tuple(kept["checked"])
        return Record(file, parsed, kept["refusal"], key, verdict, checked, kept["chambers"])

    def _judge(
        self, key: str, file: StoredFile, parsed: Parsed, reading: Reading | None = None
    ) -> Any:
        check, refusal, verdict = check_of(parsed.kind, file.origin == "pinned"), "", Verdict()
        tables: dict[str, pa.Table] = {}
        if check.consults or "rosters" in parsed.kind.tables:
            reading = reading or self.reader.reading(file)
            try:
                verdict = check.judge(reading, file.stated, self)
            except DamagedPinError:
                raise
            except InputError as cause:
                refusal = str(cause)
            tables = {**reading.tables, **verdict.tables}
        for source, rows in verdict.tables.items():
            self.reader.keep(key, source, rows)
        record = {
            "file": file.name,
            "sha256": file.sha256,
            "stated": stated.as_json(file.stated),
            "refusal": refusal,
            "verdict": vars(replace(verdict, tables={})),
            "checked": list(verdict.tables),
            "chambers": {name: _chambers(tables[name]) for name in _BY_CHAMBER if name in tables},
        }
        self.reader.note(key, "record", record)
        return record

    def enter(self, record: Record) -> None:
        """Let an admitted file count, and be what later ones are judged by."""
        self.records(record.file.folder)
        self._records[_shelf(self._folder_by_content(record.file))].append(record)
        for source in record.sources:
            assert record.parsed
            for state in record.parsed.states or chambers.states():
                self._trail[source, state] = _joined(self._trail.get((source, state)), record.key)
            for chamber in record.chambers.get(source, ()):
                self._holders[source][chamber] = record

    def records(self, folder: str | None = None) -> list[Record]:
        """Those of a folder, or of all, from the lowest precedence up."""
        if folder is None:
            shelves = dict.fromkeys(map(_shelf, FOLDERS))
            return [record for shelf in shelves for record in self.records(shelf)]
        if (shelf := _shelf(folder)) not in self._records:
            # Filled as we go, since each file is judged by those before it.
            self._records[shelf] = []
            try:
                self._admit_shelf(shelf)
            except BaseException:
                del self._records[shelf]
                raise
        return self._records[shelf]

    def _admit_shelf(self, shelf: str) -> None:
        find = self._folder_by_content if shelf in _TABLE_FOLDERS else lambda file: file.folder
        files = as_datasets([file for file in self.files if _shelf(find(file)) == shelf])
        progress = Progress(f"reading data/raw/{shelf}", len(files))
        for file in files:
            self.enter(self.admit(file))
            progress.advance()

    def giving(self, source: str, states: Collection[str] | None = None) -> list[Record]:
        """The files whose rows a source has. Two copies of a release are never spliced."""
        shelves = dict.fromkeys(map(_shelf, folders_of(source)))
        records = [record for shelf in shelves for record in self.records(shelf)]
        chosen = "feeds" if source == "feeds" else "rosters"
        holders = {record.key for record in self._holders[chosen].values()}
        found = {
            record.release or record.key: record
            for record in records
            if record.parsed
            and source in record.sources
            and (states is None or not set(states).isdisjoint(record.parsed.states))
            # A pinned roster is also the first feed.
            and (
                record.key in holders
                or not (record.file.precedence and record.chambers.get(chosen))
            )
        }
        return sorted(found.values(), key=lambda record: record.release or "")

    def rows(self, source: str, records: list[Record] | None = None) -> ds.Dataset:
        """A source's rows, with their `source_file` and `precedence`. Typed if there are none."""
        fragments = []
        for record in self.giving(source) if records is None else records:
            file, rows = record.file, self._parquet(record, source)
            origin = (ds.field("source_file") == file.name) & (
                ds.field("precedence") == pa.scalar(file.precedence, pa.int32())
            )
            where = (
                (pa.py_buffer(rows), None)
                if isinstance(rows, bytes)
                else (str(rows), LocalFileSystem())
            )
            fragments.append(_PARQUET.make_fragment(*where, partition_expression=origin))
        return ds.FileSystemDataset(
            fragments, pa.unify_schemas([SCHEMAS[source], _ORIGIN]), _PARQUET
        )

    def table(
        self, source: str, states: Collection[str] | None = None, where: ds.Expression | None = None
    ) -> pa.Table:
        if states is not None:
            ours = ds.field("state").isin(pa.array(states, pa.string()))
            where = ours if where is None else ours & where
        return self.rows(source, self.giving(source, states)).to_table(filter=where)

    def frame(
        self, source: str, states: Collection[str] | None = None, where: ds.Expression | None = None
    ) -> pd.DataFrame:
        rows: pd.DataFrame = self.table(source, states, where).to_pandas()
        return rows

    def _parquet(self, record: Record, source: str) -> Path | bytes:
        if source not in record.checked:
            return self.reader.parquet(record.file, source)
        if not (rows := self.reader.get(record.key, source)):
            # The cache has lost them, so the file is judged again by those that came before it.
            at = record.file.precedence, record.file.name
            shelf = _shelf(record.kind.folder)
            before = [
                f for f in self.files if _shelf(f.folder) != shelf or (f.precedence, f.name) < at
            ]
            assert record.parsed
            earlier = Store([f for f in before if f not in record.file.parts], self.reader)
            earlier._judge(record.key, record.file, record.parsed)
        return rows or self.reader.get(record.key, source) or b""

    def _folder_by_content(self, file: StoredFile) -> str:
        """An earlier version may have added a table as one kind that now reads as another."""
        if file.has_old_name and file.folder in _TABLE_FOLDERS:
            with suppress(InputError):
                if (folder := self.reader.read(file).kind.folder) in _TABLE_FOLDERS:
                    return folder
        return file.folder

    def _check_place(self, file: StoredFile) -> None:
        for part in (part for part in file.parts if part.name in pins()):
            if difference := self.reader.difference(part, pins()[part.name]):
                raise DamagedPinError(
                    f"{part.shown}: this is not the pinned file ({difference}). It may be cut off "
                    "or an error page. Move it away and run `polarization fetch`; if it is a file "
                    "of your own, bring it back with `polarization add`."
                )
        forms = release_forms(file.folder)
        if forms and not re.fullmatch(rf"\w+/{RELEASE}({'|'.join(forms)})", file.name):
            raise InputError(
                f"a release must be named YYYY-MM{', '.join(forms[:-1])} or {forms[-1]}. Rename "
                "it, or bring it in with `polarization add`."
            )
        if file.lacks_its_record:
            raise InputError(
                f"what was stated of it, in {file.path.name}{stated.SUFFIX}, is missing or "
                "damaged. Put that back, or add the file again."
            )


def _chambers(rows: pa.Table) -> list[str]:
    keys = rows.group_by(chambers.KEY).aggregate([]).to_pylist()
    return sorted("{state} {year} {chamber}".format(**key) for key in keys)


def _joined(*keys: str | None) -> str:
    return key_for(__name__, keys)
