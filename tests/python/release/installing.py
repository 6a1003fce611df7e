"""Install the package with no network, and run it apart from the checkout."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from helpers import ROOT

OFFLINE = ["--offline", "--cache-dir", ROOT / ".venv/.uv"]


@dataclass(frozen=True)
class Installed:
    commands: Path
    package: Path

    def files(self):
        found = (path for path in self.package.rglob("*") if path.suffix != ".pyc")
        return {p.relative_to(self.package): p.stat().st_mtime for p in found if p.is_file()}


def run(*command, cwd=ROOT):
    ours = ("POLARIZATION_HOME", "PYTHONPATH")
    environment = {name: value for name, value in os.environ.items() if name not in ours}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, (result.stdout + result.stderr)[-5000:]
    return result.stdout
