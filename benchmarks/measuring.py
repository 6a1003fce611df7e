"""What the benchmarks share: the real warehouse, timing, and where results go."""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import duckdb
import pandas as pd
import psutil

HOME = Path(os.environ.get("POLARIZATION_HOME", ".")).resolve()
RESULTS = Path(__file__).parent / "results"


def real(sql: str) -> pd.DataFrame:
    if not (HOME / "real.duckdb").is_file():
        raise SystemExit(f"{HOME / 'real.duckdb'} does not exist yet. Run `make real` first.")
    with duckdb.connect(HOME / "real.duckdb", read_only=True) as warehouse:
        return warehouse.sql(sql).df()


def run(*command: str | Path, home: Path = HOME, code: Path | None = None) -> tuple[float, float]:
    """A command's seconds, and the peak memory in MB of all its processes together. For Linux.

    `code` is a folder from which to import `polarization`, in place of the installed one.
    """
    environment = {**os.environ, "POLARIZATION_HOME": str(home)}
    if code:
        environment["PYTHONPATH"] = str(code)
    started, peak = time.perf_counter(), 0
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        peak = max(peak, _resident_bytes(process.pid))
        time.sleep(0.1)
    _, status, usage = ended
    if status:
        raise SystemExit(f"{' '.join(map(str, command))} failed.")
    # The kernel knows the largest process's own peak, which may fall between two looks.
    return time.perf_counter() - started, max(peak, usage.ru_maxrss * 1024) / 2**20


def _resident_bytes(pid: int) -> int:
    """With its descendants'. A library that several have loaded counts for each."""
    with suppress(psutil.Error):
        family = [parent := psutil.Process(pid), *parent.children(recursive=True)]
        return sum(process.memory_info().rss for process in family)
    return 0


def report(name: str, rows: list[dict[str, object]]) -> None:
    """Print a result, and keep it for `make docs`."""
    table = pd.DataFrame(rows)
    print(table.to_string(index=False), end="\n\n")
    RESULTS.mkdir(exist_ok=True)
    table.to_csv(RESULTS / f"{name}.csv", index=False, lineterminator="\n")
