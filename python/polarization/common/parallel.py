"""The worker processes that all of a build's threads share."""

import gc
import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from typing import Any, Protocol, TypeVar

import pyarrow as pa
from loky import ProcessPoolExecutor, cpu_count
from threadpoolctl import threadpool_limits

from polarization.common.errors import InputError
from polarization.notices import Progress, held_back, show_warning, warn_of

Result = TypeVar("Result")
# A worker takes a second or two to start. With a third, a first build passes 3 GB.
_MOST_WORKERS = 2
FEWEST_TASKS, _AHEAD = 20, 8
_starting = threading.Lock()


class Tasks(Protocol):
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Any]: ...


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


def _start(niceness: int) -> None:
    # Ctrl-C then ends a worker at once and in silence, and with it the wait for its results.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    prepare()
    if sys.platform != "win32":
        os.nice(niceness)


@cache
def _workers() -> ProcessPoolExecutor:
    # dbt's own process hands out the work, so it comes first.
    return _pool(min(cpu_count(), _MOST_WORKERS), niceness=5, idle_seconds=30)


def _pool(count: int, niceness: int, idle_seconds: int) -> ProcessPoolExecutor:
    warnings.showwarning = show_warning
    # TensorFlow's threads would spin while they wait for each other.
    env = {"TF_NUM_INTRAOP_THREADS": "1"}
    return ProcessPoolExecutor(
        count, timeout=idle_seconds, initializer=_start, initargs=(niceness,), env=env
    )


def stop() -> None:
    """Drop the work that is left, or the process could not end before it was done."""
    if _workers.cache_info().currsize:
        _workers().shutdown(kill_workers=True)
        _workers.cache_clear()


def submit(work: Callable[..., Any], *arguments: object) -> Future[Any]:
    """Start some work, for `result_of`."""
    with _starting:
        pool = _workers()
    return _submit_to(pool, work, *arguments)


@contextmanager
def own_worker() -> Iterator[Callable[..., Future[Any]]]:
    """A `submit` for work that leaves its process large, as TensorFlow does."""
    # The sooner it ends, the sooner its memory is free.
    pool = _pool(1, niceness=0, idle_seconds=2)
    try:
        yield partial(_submit_to, pool)
    finally:
        pool.shutdown(kill_workers=True)


def _submit_to(
    pool: ProcessPoolExecutor, work: Callable[..., Any], *arguments: object
) -> Future[Any]:
    with _starting, _explained():
        return pool.submit(_noting, work, *arguments)


def result_of(future: Future[Any]) -> Any:
    with _explained():
        result, held = future.result()
    warn_of(held)
    return result


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise InputError(
            "A worker process was stopped, perhaps for lack of memory. Close other programs, and "
            "try again."
        ) from error


def in_parallel(
    title: str, work: Callable[..., Result], tasks: Tasks, *settings: object
) -> list[Result]:
    """`work(task, *settings)` for each task. A few are not worth a worker, and are done here."""
    if len(tasks) < FEWEST_TASKS:
        return [work(task, *settings) for task in tasks]
    progress, results = Progress(title, len(tasks)), []
    # Only a few wait at a time, so that another model's tasks get their turn.
    later = iter(tasks)
    waiting = deque(submit(work, task, *settings) for task in islice(later, _AHEAD))
    while waiting:
        results.append(result_of(waiting.popleft()))
        waiting += (submit(work, task, *settings) for task in islice(later, 1))
        progress.advance()
    return results


def _noting(work: Callable[..., Result], *arguments: object) -> tuple[Result, dict[str, str]]:
    with held_back() as held:
        result = work(*arguments)
    pa.default_memory_pool().release_unused()
    return result, held
