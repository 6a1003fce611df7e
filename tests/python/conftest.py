import os
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from filelock import FileLock

from helpers import cli, dbt_command


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("POLARIZATION_TEST_DATA")
    if not folder:
        assert not os.environ.get("CI"), "CI must run the tests on real data"
        pytest.skip("POLARIZATION_TEST_DATA does not name a folder of the publishers' files")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory, worker_id):
    """Fill a home once for all workers, and for all runs with the same POLARIZATION_TEST_HOMES."""
    own = tmp_path_factory.getbasetemp()
    folder = Path(
        os.environ.get("POLARIZATION_TEST_HOMES") or (own if worker_id == "master" else own.parent)
    )

    def home(name, fill):
        with FileLock(folder / f"{name}.lock"):
            if not (folder / name / "output.txt").exists():
                (folder / name).mkdir(exist_ok=True)
                (folder / name / "output.txt").write_text(fill(folder / name))
        return folder / name

    return home


def whole_build(home, *arguments):
    """By the `dbt` command itself, with the profile's threads."""
    result = subprocess.run(**dbt_command(home, "build", *arguments, threads=()))
    assert result.returncode == 0, result.stdout[-5000:]
    return result.stdout


@pytest.fixture(scope="session")
def sample(shared_home):
    """A home with a whole sample build. Shared: copy it before changing it."""
    return shared_home("sample", whole_build)


@pytest.fixture(scope="session")
def real(data, shared_home):
    """A home with a whole real build. Shared: copy it before changing it."""

    def fill(home):
        assert cli(home, "fetch", "--mirror", data / "mirror").exit_code == 0
        return whole_build(home, "--target", "real")

    return shared_home("real", fill)


@pytest.fixture
def server(monkeypatch):
    """A loopback server. `answers[path]` lists answers in turn, and the last repeats.

    An answer is (status, body) or (status, body, headers), or a function of the query that gives
    one. A body is bytes, or pieces to send one by one. `asked` lists each (path, query) so far.
    """
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("polarization.sources.store.download.BACKOFF_SECONDS", 0)
    monkeypatch.setattr("polarization.sources.store.legiscan_api.PAUSE_SECONDS", 0)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path, _, query = self.path.partition("?")
            query = dict(parse_qsl(query))
            self.server.asked.append((path, query))
            self.server.agent = self.headers["User-Agent"]
            queue = self.server.answers.get(path, [(404, b"")])
            answer = queue.pop(0) if len(queue) > 1 else queue[0]
            status, body, *headers = answer(query) if callable(answer) else answer
            with suppress(ConnectionError):
                self.send_response(status)
                for header in dict(*headers).items():
                    self.send_header(*header)
                self.end_headers()
                for piece in [body] if isinstance(body, bytes) else body:
                    self.wfile.write(piece)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.answers, running.asked = {}, []
        running.url = f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()
