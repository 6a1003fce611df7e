"""The worker processes that all of a build's threads share."""

import gc
import threading
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import cache
from typing import Any, TypeVar

import pyarrow as pa
from loky import ProcessPoolExecutor, cpu_count
from threadpoolctl import threadpool_limits

from polarization.notices import Progress, held_back, show_warning, warn_of

Result = TypeVar("Result")
# A worker takes a second or two to start, and some 300 MB.
_MOST_WORKERS, _IDLE_SECONDS = 3, 30
FEWEST_TASKS = 20
_starting = threading.Lock()


def prepare() -> None:
    """Set this process up for the models, whether it is a worker or dbt's own."""
    # It loads a BLAS of its own, which the limit must find.
    import scipy.linalg  # noqa: F401

    # The matrices are small, so more threads only add to the time, and could reorder the sums.
    threadpool_limits(1, "blas")
    # What is loaded by now, dbt's manifest included, lives until the end. Linking makes millions of
    # small objects, and at the default of 700 spends a third of its time in the collector.
    gc.freeze()
    gc.set_threshold(100_000)
    warnings.showwarning = show_warning
    # A worker that leaves for want of work just as some arrives is replaced.
    warnings.filterwarnings("ignore", "A worker stopped while", UserWarning)


def _new_workers(count: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(count, timeout=_IDLE_SECONDS, initializer=prepare)


@cache
def _workers() -> ProcessPoolExecutor:
    return _new_workers(min(cpu_count(), _MOST_WORKERS))


def apart(work: Callable[..., Result], *arguments: object) -> Future[Result]:
    """In a process of its own, which ends with the work and so gives its memory back."""
    worker = _new_workers(1)
    future = worker.submit(work, *arguments)
    worker.shutdown(wait=False)
    return future


def submit(work: Callable[..., Result], *arguments: object) -> Future[tuple[Result, Any]]:
    """Gives the result, and the warnings that the work raised."""
    with _starting:
        return _workers().submit(_noting, work, *arguments)


def in_parallel(
    title: str, work: Callable[..., Result], tasks: Sequence[Any], *settings: object
) -> list[Result]:
    """`work(task, *settings)` for each task. A few are not worth a worker, and are done here."""
    is_shared = len(tasks) >= FEWEST_TASKS
    futures = [submit(work, task, *settings) for task in tasks if is_shared]
    progress, results = Progress(title, len(tasks)), []
    try:
        for at, task in enumerate(tasks):
            result, held = futures[at].result() if futures else _noting(work, task, *settings)
            warn_of(held)
            results.append(result)
            progress.advance()
    finally:
        for future in futures:
            future.cancel()
    return results


def _noting(work: Callable[..., Result], *arguments: object) -> tuple[Result, dict[str, str]]:
    with held_back() as held:
        result = work(*arguments)
    pa.default_memory_pool().release_unused()
    return result, held
