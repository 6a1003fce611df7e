"""Large Stata and R tables as typed frames, without the detour through a grid of text."""

import warnings
from pathlib import Path
from typing import Any

import pandas as pd

from polarization.common.errors import InputError
from polarization.sources.tabular.formats import LIMIT_BYTES, check_size
from polarization.sources.tabular.signatures import is_stata, suffix_of, unpacker

# Stata names its columns first, 129 bytes to each.
_STATA_NAMES_WITHIN = 1_000_000


def read_if_holds(path: Path, name: str, column: str) -> pd.DataFrame | None:
    """The table in a .dta or .rds file that has this column. None for any other file."""
    try:
        with path.open("rb") as file:
            opening = file.read(_STATA_NAMES_WITHIN)
        if is_stata(opening) and column.encode() in opening.lower():
            frame = _stata(path, name, opening)
        elif suffix_of(path) == ".rds":
            frame = _r(path, name, unpacker(opening) or open, column)
        else:
            return None
    except (InputError, MemoryError):
        raise
    except Exception as error:
        # Both parsers raise many unrelated types for a file that ends early.
        if isinstance(error, OSError) and error.errno:
            raise
        cause = "cut off" if isinstance(error, EOFError) else "cut off or damaged"
        raise InputError(f"{name}: the file is {cause}. Download or save it again.") from error
    return frame if frame is not None and column in frame.columns.str.lower() else None


def _stata(path: Path, name: str, opening: bytes) -> pd.DataFrame:
    check_size(name, size := path.stat().st_size)
    if opening.startswith(b"<stata_dta>"):
        with path.open("rb") as file:
            file.seek(size - len(ending := b"</stata_dta>"))
            if file.read() != ending:
                raise EOFError
    # Stata pads every string to its column's width, so a whole file at once is many times its size.
    with warnings.catch_warnings(action="ignore"), pd.read_stata(path, chunksize=5_000) as lots:
        return pd.concat(lots, ignore_index=True)


def _r(path: Path, name: str, opener: Any, column: str) -> pd.DataFrame | None:
    from polarization.sources.tabular import rds

    with opener(path, "rb") as file:
        data = file.read(LIMIT_BYTES + 1)
    check_size(name, len(data), " once unpacked")
    return next(iter(rds.read_frames(data)), None) if column.encode() in data.lower() else None
