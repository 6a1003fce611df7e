"""Turn dbt's stream of events into progress, and then a few lines that say how the build went."""

import logging
import math
import textwrap
import time
from itertools import dropwhile
from pathlib import Path
from typing import Any, Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from polarization.notices import printable

_MOST_ERRORS = 8
_QUIET_SECONDS = 10


def _without_traceback(message: str) -> str:
    """A failed Python model's last exception. The log keeps the frames."""
    opening, found, rest = message.partition("Python model failed:")
    if not found:
        return message
    last = textwrap.dedent(rest).rpartition("Traceback (most recent call last):\n")[2]
    cause = "\n".join(dropwhile(lambda line: line.startswith(" "), last.splitlines()))
    return opening + cause.removeprefix("polarization.common.errors.InputError: ").strip()


class Summary:
    """A callback for dbt. Progress goes to standard error: a bar on a terminal, else lines."""

    def __init__(self) -> None:
        self.errors: list[str] = []
        self.warnings: list[str] = []
        self._results: list[str] = []
        self._log: Path | None = None
        self._shown = -math.inf
        self._console = Console(stderr=True, highlight=False, markup=False)
        self._bar = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
            console=self._console,
            transient=True,
            refresh_per_second=2,
            redirect_stdout=False,
            disable=not self._console.is_terminal,
        )
        self._task = self._bar.add_task("Reading the project", total=None)

    def __enter__(self) -> Self:
        # On a full disk, each line that the log cannot take would print a traceback.
        logging.raiseExceptions = False
        self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._console.is_terminal:
            self._bar.stop()

    def take(self, event: Any) -> None:
        name, level = event.info.name, event.info.level
        if name == "MainReportArgs":
            self._log = Path(event.data.args["log_path"], "dbt.log")
        if level == "debug" or name == "MainStackTrace":
            return
        message = printable(event.info.msg).strip()
        if name == "LogStartLine":
            self._bar.update(self._task, completed=event.data.index, total=event.data.total)
            self._show(printable(event.data.node_info.node_name))
        elif name.startswith(("Log", "Skipping")):
            # One node's outcome. dbt repeats those that matter at the end, with their causes.
            return
        elif name in ("JinjaLogInfo", "StatsLine"):
            self._results.append(message)
        elif name == "RunResultError" and self.errors:
            self.errors[-1] += "\n  " + _without_traceback(message)
        elif level == "error":
            self.errors.append(message)
        elif level == "warn":
            self.warnings.append(message)
        elif name == "Note":
            self._show(message)

    def _show(self, step: str) -> None:
        self._bar.update(self._task, description=step)
        task = self._bar.tasks[0]
        is_due = time.monotonic() - self._shown >= _QUIET_SECONDS
        if is_due and task.total and not self._console.is_terminal:
            self._shown = time.monotonic()
            self._console.print(f"{task.completed} of {task.total}: {step}", soft_wrap=True)

    def lines(self) -> list[str]:
        lines = [*self.warnings, *self.errors[:_MOST_ERRORS]]
        if len(self.errors) > _MOST_ERRORS:
            lines.append(f"And {len(self.errors) - _MOST_ERRORS} more failures.")
        if self._log:
            lines.append(f"dbt's full log is in {self._log}.")
        return [*lines, *self._results]
