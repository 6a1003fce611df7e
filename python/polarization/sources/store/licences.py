"""What a file's terms ask of someone who republishes it, and which files are open."""

import re
from enum import Enum
from pathlib import PurePosixPath

from polarization.common.errors import InputError
from polarization.common.reference import seed
from polarization.sources.store.files import StoredFile, as_datasets, in_order
from polarization.sources.store.reader import Reader


class Duty(Enum):
    """The strictest comes first."""

    PERMISSION = "The publisher reportedly restricts copying: ask first"
    UNKNOWN = "No confirmed licence: check with whoever made the file"
    NON_COMMERCIAL = "For non-commercial use only, with credit and under the same licence"
    CREDIT = "Free to republish, with credit"
    NONE = "Free to republish"

    @property
    def is_open(self) -> bool:
        return self in (Duty.CREDIT, Duty.NONE)


def duty_of(terms: str | None) -> Duty:
    """Only terms that are recognised whole count as open, so a new wording errs toward caution."""
    if re.search("no redistribution|asks permission", terms or ""):
        return Duty.PERMISSION
    known = {
        "CC BY-NC-SA 4.0": Duty.NON_COMMERCIAL,
        "CC BY 4.0": Duty.CREDIT,
        **dict.fromkeys(["CC0 1.0", "public domain", "MIT"], Duty.NONE),
    }
    return known.get((terms or "").removeprefix("reportedly "), Duty.UNKNOWN)


def open_pins() -> set[str]:
    """The paths of the pinned files that are public domain, CC0 or CC BY."""
    pinned = seed("pinned_files")[["path", "terms"]].to_numpy()
    return {path for path, terms in pinned if duty_of(terms).is_open}


def open_files(
    files: list[StoredFile], reader: Reader, is_repeat: bool = False
) -> list[StoredFile]:
    """The open edition's inputs. Anyone can give a file a publisher's layout, so a file that we
    did not pin or fetch counts only in the repeat of an export that had it."""
    pinned, allowed = set(seed("pinned_files").path), open_pins()
    chosen = [file for file in files if file.name in allowed]
    # A release is known only by the month in its name, so no other file may pass for a pinned one.
    stems = {PurePosixPath(path).with_suffix("") for path in pinned}
    others = [file for file in files if PurePosixPath(file.name).with_suffix("") not in stems]
    for dataset in as_datasets(others):
        is_ours = is_repeat or dataset.origin == "fetched"
        if is_ours and duty_of(_unpinned_terms(dataset, reader)).is_open:
            chosen += dataset.parts
    return in_order(chosen)


def _unpinned_terms(file: StoredFile, reader: Reader) -> str | None:
    """As in the model `source_files`: a row for the file's release beats one for its whole kind."""
    try:
        kind = reader.read(file).kind.name
    except InputError:
        return None
    rules = seed("unpinned_terms")
    terms: dict[str, str] = dict(rules.loc[rules.kind == kind, ["release", "terms"]].to_numpy())
    return terms.get(PurePosixPath(file.name).stem, terms.get(""))
