"""What a reader or a model tells the user during a build, without knowing of dbt."""

import logging
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

# During a build, `polarization.warehouse.dbt_log` hands these records to dbt.
log = logging.getLogger("polarization")

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_QUIET_SECONDS = 5
_held: ContextVar[dict[str, str] | None] = ContextVar("held", default=None)
# Python hides these by default. They show when threads race in `warnings.catch_warnings`, as
# scikit-learn's do, and leave its filters empty.
_FOR_DEVELOPERS = (DeprecationWarning, ImportWarning, PendingDeprecationWarning, ResourceWarning)


def warn(message: str, origin: str = "") -> None:
    """Show a warning in dbt's output and in the summary: once for each text, or each `origin`."""
    if (held := _held.get()) is None:
        log.warning(message, extra={"origin": origin or message})
    else:
        held.setdefault(origin or message, message)


def show_warning(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: object = None,
    line: object = None,
) -> None:
    """For a library's warning, whose text may differ with each fit."""
    # loky warns whenever it replaces a worker, which is routine here.
    if not issubclass(category, _FOR_DEVELOPERS) and Path(filename).parent.name != "loky":
        warn(f"{category.__name__}: {message}", f"{filename}:{lineno}")


@contextmanager
def held_back() -> Iterator[dict[str, str]]:
    """Collect this thread's warnings by their origin, for `warn_of` to raise later or elsewhere."""
    held: dict[str, str] = {}
    outer = _held.set(held)
    try:
        yield held
    finally:
        _held.reset(outer)


def warn_of(held: dict[str, str]) -> None:
    for origin, message in held.items():
        warn(message, origin)


def printable(text: str) -> str:
    """Text that cannot drive a terminal. A file's name or a cell may hold escape codes."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def listed(items: Iterable[str], word: str = "and") -> str:
    """As in "a, b and c", with each once."""
    distinct = list(dict.fromkeys(items))
    return f" {word} ".join(filter(None, [", ".join(distinct[:-1]), *distinct[-1:]]))


class Progress:
    """Prints at most one line every few seconds, so a quick step prints nothing."""

    def __init__(self, label: str, total: int) -> None:
        self._label, self._total, self._done = label, total, 0
        self._printed = time.monotonic()

    def advance(self, steps: int = 1) -> None:
        self._done += steps
        if time.monotonic() - self._printed >= _QUIET_SECONDS:
            self._printed = time.monotonic()
            log.info(f"{self._label}: {self._done} of {self._total}")
