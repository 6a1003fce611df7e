"""Take back a file that `add` or a fetch stored, and say how the store changes."""

from contextlib import suppress
from pathlib import Path

from polarization.common.errors import InputError
from polarization.sources.checks.seating import Past, Seating, by_state
from polarization.sources.store import stated
from polarization.sources.store.door import Store
from polarization.sources.store.files import StoredFile, staging, stored_files
from polarization.sources.store.standing import standings
from polarization.sources.tabular.context import first_few

_MOST_NAMED = 40


def remove(raw: Path, name: str, *, is_dry: bool = False) -> list[str]:
    """`name` is the stored file's, or the one under which it was added."""
    _find(raw, name)
    if is_dry:
        return _effect(raw, _find(raw, name))
    with staging(raw):
        lines = _effect(raw, file := _find(raw, name))
        file.path.unlink()
        file.path.with_name(file.path.name + stated.SUFFIX).unlink(missing_ok=True)
        if file.path.parent != raw / file.folder:
            with suppress(OSError):
                file.path.parent.rmdir()
    return [*lines, f"Removed {file.shown}. The next build goes without it."]


def _find(raw: Path, name: str) -> StoredFile:
    files, given = stored_files(raw), Path(name)
    exact = [f for f in files if name in (f.name, f.shown) or f.path.absolute() == given.absolute()]
    found = exact or [f for f in files if given.name in (f.path.name, f.original_name)]
    if not found:
        raise InputError(f"{name}: no stored file has this name. `polarization files` lists them.")
    if len(found) > 1:
        names = first_few(file.name for file in reversed(found))
        raise InputError(f"{name}: several stored files have this name. Give one of: {names}.")
    [file] = found
    if file.origin == "pinned":
        raise InputError(
            f"{file.shown}: this is a pinned file, which every build needs or expects."
        )
    if file.origin == "copied" or file.written_as not in (None, file.sha256):
        raise InputError(
            f"{file.shown}: we have no record of writing this file as it now is, so we leave it. "
            "Delete it or move it away yourself."
        )
    return file


def _effect(raw: Path, file: StoredFile) -> list[str]:
    before = Store.of(raw)
    after = Store([other for other in before.files if other.name != file.name], before.reader)
    then, now = (
        {each.record.file.name: each for each in standings(store, store.records(file.folder))}
        for store in (before, after)
    )
    lines = []
    record = then[file.name].record if file.name in then else None
    states = record.parsed.states if record and record.parsed else []
    if record and "roll_call_ids" in record.sources:
        held = [
            len(store.table("roll_call_ids", states)["roll_call_id"].unique())
            for store in (before, after)
        ]
        lines.append(f"Roll calls lost: {held[0] - held[1]:,}.")
    if record and record.chambers.get("rosters"):
        old, new = (by_state(store.table("rosters", states)) for store in (before, after))
        for state, rosters in old.items():
            for (year, chamber), members in rosters.items():
                if not (left := new[state].get((year, chamber))):
                    lines.append(f"{state} {chamber}, {year}: no roster is left.")
                elif left != members:
                    lines += Seating(Past(state, rosters), year, chamber, left).effect(_MOST_NAMED)
    return lines + [
        f"data/raw/{name} is then {each.status}. {each.reason}".strip()
        for name, each in now.items()
        if each.status != then[name].status
    ]
