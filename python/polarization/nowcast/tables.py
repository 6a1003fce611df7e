"""Work through the states on every core, and gather their rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import pandas as pd
import pyarrow as pa
from joblib import Parallel, cpu_count, delayed
from threadpoolctl import threadpool_limits

from polarization.progress import Progress

# The type of a column that holds an array in each row.
LIST = pd.ArrowDtype(pa.list_(pa.float64()))
Result = TypeVar("Result")
# A worker takes a second to start, and some 200 MB.
_MOST_WORKERS, _STATES_TO_A_WORKER = 3, 10


def in_parallel(
    title: str, work: Callable[..., Result], states: Sequence[Any], *settings: object
) -> list[Result]:
    workers = max(min(cpu_count(), _MOST_WORKERS, len(states) // _STATES_TO_A_WORKER), 1)
    progress, results = Progress(title, len(states)), []
    pool = Parallel(workers, return_as="generator", idle_worker_timeout=1)
    for result in pool(delayed(on_one_thread)(work, state, *settings) for state in states):
        results.append(result)
        progress.advance()
    return results


def on_one_thread(work: Callable[..., Result], *arguments: object) -> Result:
    """The matrices are small, so more threads only add to the time, and could reorder the sums."""
    with threadpool_limits(1):
        return work(*arguments)


def stack(frames: Iterable[pd.DataFrame | None], types: Mapping[str, object]) -> pd.DataFrame:
    """Typed even when there are no rows."""
    found = [frame for frame in frames if frame is not None and len(frame)]
    rows = pd.concat(found, ignore_index=True) if found else pd.DataFrame(columns=list(types))
    return rows[list(types)].astype(types)
