"""Bring a new file to the door, and keep it if it is admitted and changes anything."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

import numpy as np

from polarization.common.errors import InputError
from polarization.common.paths import sha256
from polarization.sources.kind import Reading
from polarization.sources.store import stated as stated_file
from polarization.sources.store.door import Record, Store, folders_of
from polarization.sources.store.files import StoredFile, move_in, next_name, stage_copy, staging
from polarization.sources.store.pins import pins
from polarization.sources.store.standing import standings, subjects
from polarization.sources.tabular.context import Stated
from polarization.sources.tabular.signatures import suffix_of


@dataclass(frozen=True)
class Arrival:
    record: Record
    # The stored file that it only repeats.
    twin: StoredFile | None = None

    @property
    def is_new(self) -> bool:
        return self.record.verdict.is_new and not self.twin


class Intake:
    """The store, locked against other commands. A dry one writes nothing."""

    def __init__(self, raw: Path, scratch: Path | None) -> None:
        self._raw, self._scratch = raw, scratch
        self.store = Store.of(raw)

    def offer(self, path: Path, reading: Reading, stated: Stated, name: str = "") -> Arrival:
        """Judge a file that has been read under this name. Raises InputError if it is refused."""
        name = name or path.name
        if reading.kind.release_forms:
            stated = replace(stated, release=reading.release)
            stored_name = _release_name(path, reading)
        else:
            stored_name = next_name(self.store.files, reading.kind.folder, name)
        file = StoredFile(stored_name, path, stated, sha256(path))
        if twin := self._same_release(file, reading) or self._winning_twin(file, reading):
            return Arrival(twin, twin.file)
        self.store.records(file.folder)
        record = self.store.admit(file, reading)
        # A feed's sound chambers need not wait for the others.
        if faults := [] if stated.is_fetched else record.verdict.faults:
            raise InputError("\n".join(f"{reading.name}: {fault}" for fault in faults))
        if record.refusal:
            raise InputError(record.refusal)
        return Arrival(record)

    def effect(self, record: Record) -> list[str]:
        """For a kind with no check to say it: how much is new, and how much replaces something."""
        if record.verdict.effect or record.checked:
            return record.verdict.effect
        own, held = subjects(self.store, record), self._rivals(record)
        replaced = total = 0
        for family, keys in own.items():
            known = [subjects(self.store, other).get(family, keys[:0]) for other in held]
            replaced += np.isin(keys, np.concatenate([keys[:0], *known])).sum()
            total += len(keys)
        gained = f"Gained: {total - replaced:,}. In the place of stored ones: {replaced:,}."
        return [gained] * bool(total)

    def enter(self, record: Record) -> None:
        """Judge later files by this one too, though it is not yet kept."""
        self.store.enter(record)
        self.store.files.append(record.file)

    def keep(self, record: Record) -> None:
        """Copy an entered file in, unchanged. What was stated goes first, so it is never lost."""
        if not self._scratch:
            return
        file = record.file
        if sha256(staged := stage_copy(file.path, self._scratch)) != file.written_as:
            raise InputError(
                f"{file.original_name}: it changed while it was being read, so it was not stored. "
                "Close any program that is writing it, and try again."
            )
        said = {"sha256": file.written_as, "stated": json.loads(stated_file.as_json(file.stated))}
        (note := self._scratch / "stated").write_text(json.dumps(said) + "\n")
        move_in(note, self._raw, file.name + stated_file.SUFFIX)
        move_in(staged, self._raw, file.name)
        self.store.reader.write_out()

    def _rivals(self, record: Record) -> list[Record]:
        sources = {*record.sources}
        if any("feature" in schema.names for schema in record.kind.tables.values()):
            sources |= {"acs", "climate", "religion", "own_features"}
        folders = dict.fromkeys(
            folder for source in sorted(sources) for folder in folders_of(source)
        )
        found = {
            r.key: r for folder in folders for r in self.store.records(folder) if not r.refusal
        }
        return list(found.values())

    def _winning_twin(self, file: StoredFile, reading: Reading) -> Record | None:
        """A stored file with the same bytes that reads the same, if none overrides it."""
        if all(other.sha256 != file.sha256 for other in self.store.files):
            return None
        for record in reversed(self.store.records(reading.kind.folder)):
            theirs = record.file.stated
            if (
                record.file.sha256 == file.sha256
                and not (record.refusal or record.faults)
                and set(theirs.confirmed) >= set(file.stated.confirmed)
                and theirs.is_whole_session >= file.stated.is_whole_session
                and not (
                    file.stated.is_fetched or (theirs.is_fetched and "rosters" in reading.tables)
                )
                and self.store.reader.reading(record.file).tables == reading.tables
            ):
                found = standings(self.store, self._rivals(record))
                [own] = (each for each in found if each.record is record)
                return record if own.is_whole or record.verdict.unused else None
        return None

    def _same_release(self, file: StoredFile, reading: Reading) -> Record | None:
        """The stored release that this one repeats. Refuses one that would displace another."""
        if not reading.kind.release_forms:
            return None
        stem = PurePosixPath(file.name).with_suffix("")
        records = self.store.records(file.folder)
        rivals = [r for r in records if PurePosixPath(r.file.name).with_suffix("") == stem]
        if rivals and rivals[-1].file.sha256 == file.sha256 and not rivals[-1].refusal:
            return rivals[-1]
        for other in (record.file for record in reversed(rivals)):
            if other.precedence or other.name == file.name:
                raise InputError(
                    f"{reading.name}: {other.shown} already holds release {reading.release}. Give "
                    "this one its own month with --release, or move that one away."
                )
        if file.name in pins() and pins()[file.name].sha256 != file.sha256:
            raise InputError(
                f"{reading.name}: {file.name} is the name of a pinned file, and this is another "
                "file. Give it its own month with --release, or add it in another of these forms: "
                f"{', '.join(reading.kind.release_forms)}."
            )
        return None


@contextmanager
def intake(raw: Path, *, is_dry: bool = False) -> Iterator[Intake]:
    with ExitStack() as stack:
        yield Intake(raw, None if is_dry else stack.enter_context(staging(raw)))


def _release_name(path: Path, reading: Reading) -> str:
    forms = reading.kind.release_forms
    if (suffix := suffix_of(path)) not in forms:
        raise InputError(
            f"{reading.name}: a release must be {', '.join(forms[:-1])} or {forms[-1]}. Unpack it "
            "or save it so."
        )
    return f"{reading.kind.folder}/{reading.release}{suffix}"
