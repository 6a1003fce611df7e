import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from helpers import cli, dbt


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("POLARIZATION_TEST_DATA")
    if not folder:
        assert not os.environ.get("CI"), "CI must run the tests on real data"
        pytest.skip("POLARIZATION_TEST_DATA does not name a folder of the publishers' files")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """A home with a whole sample build. Shared: copy it before changing it."""
    home = tmp_path_factory.mktemp("sample")
    (home / "output.txt").write_text(dbt(home, "build"))
    return home


@pytest.fixture(scope="session")
def real(data, tmp_path_factory):
    """A home with a whole real build. Shared: copy it before changing it."""
    home = tmp_path_factory.mktemp("real")
    assert cli(home, "fetch", "--mirror", data / "mirror").exit_code == 0
    dbt(home, "build", "--target", "real")
    return home


@pytest.fixture
def server():
    """A loopback server. `answers[path]` lists (status, body) in turn, and the last repeats."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            queue = self.server.answers.get(self.path, [(404, b"")])
            status, body = queue.pop(0) if len(queue) > 1 else queue[0]
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.answers, running.url = {}, f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()
