"""Send our notices, and the warnings of the libraries that models call, to dbt's log."""

import atexit
import logging
import warnings
from functools import cache

from dbt_common.events.base_types import EventLevel
from dbt_common.events.functions import fire_event
from dbt_common.events.types import Note

from polarization.notices import log, printable


class _ToDbt(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._warned: set[object] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = printable(record.getMessage())
        key = getattr(record, "origin", message)
        if record.levelno < logging.WARNING:
            fire_event(Note(msg=message), EventLevel.INFO)
        elif key not in self._warned:
            self._warned.add(key)
            fire_event(Note(msg=f"Warning: {message}"), EventLevel.WARN)


@cache
def connect() -> None:
    log.addHandler(_ToDbt())
    log.setLevel(logging.INFO)
    log.propagate = False
    # The last lines of a build are its result, and not Python's remarks as it shuts down.
    atexit.register(warnings.simplefilter, "ignore")
