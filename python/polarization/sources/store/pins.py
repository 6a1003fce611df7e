"""The publishers' files that the project pins by address and hash."""

from collections import Counter
from dataclasses import dataclass, fields
from functools import cache

from polarization.common.reference import seed
from polarization.notices import listed


@dataclass(frozen=True)
class Pin:
    # Relative to `data/raw/`.
    path: str
    sha256: str
    url: str
    # For an archive whose address serves other bytes each time. `sha256` is then one known packing.
    content_sha256: str = ""
    is_optional: bool = False
    # Tried if the first address fails.
    second_url: str = ""
    # For a table that the second address may serve in another form. See `Reader.identity`.
    values_sha256: str = ""

    @property
    def folder(self) -> str:
        return self.path.partition("/")[0]

    @property
    def dataset(self) -> str:
        """What the files that are of use only together, as a session's tables, have in common."""
        return self.path.rpartition("/")[0] if self.path.count("/") > 1 else self.path

    @property
    def identity(self) -> str:
        """The hash that a file must have, as `Reader.identity` takes it."""
        return self.content_sha256 or self.sha256


@cache
def pins() -> dict[str, Pin]:
    rows = seed("pinned_files")[[field.name for field in fields(Pin)]]
    return {row[0]: Pin(*row) for row in rows.to_numpy()}


def in_words(optional: list[Pin]) -> str:
    """As in `7 in rosters/ and 45 in votes/`."""
    counts = Counter(pin.folder for pin in optional)
    return listed(f"{count} in {name}/" for name, count in counts.items())
