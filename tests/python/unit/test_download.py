import gzip
import itertools
import time

import pytest

from polarization import __version__
from polarization.sources.store import download as module
from polarization.sources.store.download import DownloadError, UnavailableError, download


@pytest.fixture
def waits(monkeypatch):
    """The seconds that urllib3 would have slept."""
    slept = []
    monkeypatch.setattr("urllib3.util.retry.time.sleep", slept.append)
    return slept


def trickle(piece, seconds, times=None):
    for _ in itertools.islice(itertools.count(), times):
        yield piece
        time.sleep(seconds)


def test_retry_after_is_waited_for(server, waits):
    server.answers["/a"] = [(429, b"", {"Retry-After": "7"}), (200, b"whole")]
    assert download("a", f"{server.url}/a") == b"whole"
    assert waits == [7]


def test_the_wait_does_not_count_against_the_deadline(server, monkeypatch):
    monkeypatch.setattr(module, "GRACE_SECONDS", 0.9)
    server.answers["/a"] = [(503, b"", {"Retry-After": "1"}), (200, b"whole")]
    assert download("a", f"{server.url}/a") == b"whole"


def test_a_long_wait_is_neither_sat_out_nor_cut_short(server, waits):
    server.answers["/a"] = [(429, b"", {"Retry-After": "3600"})]
    with pytest.raises(UnavailableError, match="wait of 60 minutes"):
        download("a", f"{server.url}/a")
    assert (len(server.asked), waits) == (1, [])


@pytest.mark.parametrize(
    "first",
    [
        (429, b"", {"Retry-After": "soon"}),
        (502, b""),
        (200, b"wh", {"Content-Length": "5"}),
        (302, b"", {"Location": "/a"}),
    ],
)
def test_a_passing_fault_is_tried_again(server, first):
    server.answers["/a"] = [first, (200, b"whole")]
    assert download("a", f"{server.url}/a") == b"whole"


def test_we_name_ourselves_since_dataverse_refuses_the_librarys_name(server):
    server.answers["/a"] = [(200, b"whole")]
    download("a", f"{server.url}/a")
    assert server.agent == f"polarization/{__version__}"


@pytest.mark.parametrize("bundle", ["", "absent.pem"])
def test_a_failure_of_tls_names_the_variable_for_certificates(server, monkeypatch, bundle):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", bundle)
    with pytest.raises(UnavailableError, match="REQUESTS_CA_BUNDLE"):
        download("a", server.url.replace("http:", "https:"))


def test_a_refusal_is_final(server):
    with pytest.raises(DownloadError, match="HTTP 404"):
        download("a", f"{server.url}/a")
    assert len(server.asked) == 1


@pytest.mark.parametrize("status", [200, 503])
def test_a_trickle_is_given_up(server, monkeypatch, status):
    monkeypatch.setattr(module, "GRACE_SECONDS", 0.3)
    server.answers["/a"] = [lambda _: (status, trickle(b"x", 0.02, 100))]
    with pytest.raises(UnavailableError, match="too slow"):
        download("a", f"{server.url}/a")


def test_a_steady_line_earns_time_up_to_the_longest(server, monkeypatch):
    monkeypatch.setattr(module, "GRACE_SECONDS", 0.5)
    server.answers["/a"] = [lambda _: (200, trickle(b"x" * 20_000, 0.1, 8))]
    assert len(download("a", f"{server.url}/a")) == 160_000
    monkeypatch.setattr(module, "LONGEST_SECONDS", 0.3)
    with pytest.raises(UnavailableError, match="too slow"):
        download("a", f"{server.url}/a")


@pytest.mark.parametrize(
    "answer",
    [
        (200, itertools.repeat(b"x" * 65536)),
        (200, b"", {"Content-Length": str(10**12)}),
        (200, gzip.compress(bytes(2 * 10**6)), {"Content-Encoding": "gzip"}),
    ],
    ids=["endless", "announced", "packed"],
)
def test_an_answer_past_the_limit_is_refused(server, answer):
    server.answers["/a"] = [answer]
    with pytest.raises(DownloadError, match="limit of 1 MB"):
        download("a", f"{server.url}/a", limit=10**6)
