"""Run a program in a process of its own, which starts with dbt imported and so saves 3 seconds.

Nothing of ours may be imported here, or a program could not use its own copy of the package.
"""

import atexit
import gc
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["dbt.cli.main", "pandas", "pyarrow.dataset", "scipy.optimize"])


def run_forked(program, arguments, env, cwd="."):
    """As `python -c program`, with all that it prints in `stdout`."""
    with tempfile.NamedTemporaryFile() as output:
        process = _FORKS.Process(target=_run, args=(program, arguments, env, cwd, output.name))
        process.start()
        process.join()
        return CompletedProcess(arguments, process.exitcode, Path(output.name).read_text())


def _run(program, arguments, env, cwd, output):
    for stream in (1, 2):
        os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND), stream)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.path[:0] = filter(None, env.get("PYTHONPATH", "").split(os.pathsep))
    sys.argv = ["-c", *map(str, arguments)]
    gc.freeze()
    gc.set_threshold(100_000)
    try:
        exec(program, {})
    finally:
        atexit._run_exitfuncs()
