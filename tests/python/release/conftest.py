import sys

import pytest
from installing import OFFLINE, Installed, run

from helpers import BIN


@pytest.fixture(scope="session")
def installed(shared_home):
    """This version's wheel, in an environment with only what the wheel asks for."""

    def fill(work):
        run(BIN / "uv", "build", "--wheel", "--python", sys.executable, *OFFLINE, "--out-dir", work)
        run(BIN / "uv", "venv", "--python", sys.executable, work / "Jo's env")
        wanted = *work.glob("*.whl"), "--constraint", "requirements.txt"
        return run(BIN / "uv", "pip", "install", "--python", work / "Jo's env", *OFFLINE, *wanted)

    environment = shared_home("wheel", fill) / "Jo's env"
    return Installed(environment / "bin", *environment.glob("lib/*/site-packages/polarization"))
