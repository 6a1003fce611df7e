"""Whole builds from cold, in units of one plain Keras fit timed in the same run."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import HOME, report, run

COMMAND = Path(sys.executable).parent / "polarization"
# In a process of its own, so that TensorFlow's memory is not counted as a build's.
timer = [sys.executable, "-c", "import trainer; print(trainer.keras_seconds())"]
keras = float(subprocess.check_output(timer, cwd=Path(__file__).parent))
rows: list[dict[str, object]] = []


def add(step: str, seconds: float, memory: float | None = None) -> None:
    peak = f"{memory:.0f}" if memory else ""
    rows.append(
        {
            "step": step,
            "seconds": round(seconds, 1),
            "Keras fits": round(seconds / keras, 1),
            "peak MB": peak,
        }
    )


with tempfile.TemporaryDirectory() as folder:
    home = Path(folder)
    (home / "data").symlink_to(HOME / "data")

    def node_seconds(prefix: str) -> float:
        results = json.loads((home / "target/run_results.json").read_text())["results"]
        return sum(result["execution_time"] for result in results if prefix in result["unique_id"])

    add("one Keras fit", keras)
    add("sample build", *run(COMMAND, "build", "--sample", home=home))
    add("real build", *run(COMMAND, "build", home=home))
    add("its export", node_seconds("on-run-end"))
    run(COMMAND, "build", "--select", "int_nowcast_origins+", home=home)
    add("the nowcast's models and tests alone", node_seconds("polarization."))
    for splits in (50, 500):
        selection = ["--select", "int_settings", "learn_survey_models"]
        run(COMMAND, "build", *selection, "--vars", f"repeated_splits: {splits}", home=home)
        add(f"the survey models alone, {splits} splits", node_seconds("model.polarization.learn_"))
report("build", rows)
