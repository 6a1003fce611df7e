"""The one error that users are meant to read, and plain words for the machine's failures."""

import errno
import os
from pathlib import Path

# What DuckDB raises when a write fails: in a statement, in a commit and in a checkpoint.
_DUCKDB_WRITES = ("IOException", "TransactionException", "FatalException")


class InputError(Exception):
    """Something a user can mend. The message names the file, the place, the cause and the fix."""


def explain(error: BaseException, place: Path) -> str | None:
    """One sentence for a failure that is no fault of the code, or None for any other.

    `place` is where the work was done, since a failed write seldom names its file. DuckDB's errors
    are known by name and text: they carry no error number.
    """
    kind = type(error).__name__
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError) or kind == "OutOfMemoryException":
        return "There is not enough memory to finish. Close other programs, and try again."
    if not isinstance(error, OSError) and kind not in _DUCKDB_WRITES:
        return None
    if any(os.strerror(code) in str(error) for code in (errno.ENOSPC, errno.EDQUOT)):
        return f"The disk that holds {place} is full. Free some space, and try again."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or place}: {error.strerror}."
    return str(error)
