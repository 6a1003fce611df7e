"""Bring one answer over HTTP, with retries, a deadline and a size limit.

No message holds the query or the words of an underlying exception, since a query can carry a key.
"""

import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import InvalidHeader

from polarization import __version__
from polarization.common.errors import InputError

LIMIT_BYTES = 200 * 10**6
# A download has GRACE_SECONDS, and one second more for each SLOWEST_BYTES that arrive, up to
# LONGEST_SECONDS. So a trickle is cut short soon, and a large file on a slow line still comes.
GRACE_SECONDS = 20.0
SLOWEST_BYTES = 10_000
LONGEST_SECONDS = 30 * 60
# The longest Retry-After that is waited for.
PATIENCE_SECONDS = 60
BACKOFF_SECONDS = 0.5
# Dataverse refuses the default of `requests`.
_HEADERS = {"User-Agent": f"polarization/{__version__}"}


class DownloadError(InputError):
    """The server's refusal, if it sent one, gives `status`, `body` and the seconds to `wait`."""

    def __init__(
        self, message: str, status: int | None = None, body: bytes = b"", wait: float = 0
    ) -> None:
        super().__init__(message)
        self.status, self.body, self.wait = status, body, wait


class UnavailableError(DownloadError):
    """The server is out of reach, too slow or wants fewer requests: ask it for nothing more."""


class _CutOffError(DownloadError):
    """The line dropped part of the way through the answer."""


def download(
    name: str,
    url: str,
    query: Mapping[str, str | int] | None = None,
    limit: int = LIMIT_BYTES,
    pace: Callable[[], None] = lambda: None,
) -> bytes:
    """The whole answer. `name` is what messages call it, and `pace` runs before each request."""
    try:
        return _Transfer(name, url, query, limit, pace).finish()
    except _CutOffError:
        # Retry covers a request only as far as its headers.
        return _Transfer(name, url, query, limit, pace).finish()


def download_file(
    name: str, url: str, file: Path, check: Callable[[Path], object], limit: int = LIMIT_BYTES
) -> None:
    """`check` raises InputError for content that is not what was asked for. It gets two chances."""
    content = download(name, url, limit=limit)
    file.write_bytes(content)
    try:
        check(file)
    except InputError:
        if (second := download(name, url, limit=limit)) == content:
            raise
        file.write_bytes(second)
        check(file)


class _Transfer:
    """A request on a thread of its own: a socket's timeout starts again with every byte."""

    def __init__(
        self,
        name: str,
        url: str,
        query: Mapping[str, str | int] | None,
        limit: int,
        pace: Callable[[], None],
    ) -> None:
        self._url, self._query, self._limit, self._pace = url, query, limit, pace
        self._failed = f"{name}: could not download {url}"
        self._started = time.monotonic()
        self._allowed = GRACE_SECONDS
        self._answer: Future[bytes] = Future()

    def finish(self) -> bytes:
        threading.Thread(target=self._run, daemon=True).start()
        while (left := self._seconds_left()) > 0:
            if wait([self._answer], left).done:
                return self._answer.result()
        raise self._too_slow()

    def _seconds_left(self) -> float:
        return self._started + min(self._allowed, LONGEST_SECONDS) - time.monotonic()

    def _too_slow(self) -> UnavailableError:
        seconds = time.monotonic() - self._started
        return UnavailableError(f"{self._failed} (too slow: gave up after {seconds:.0f} s).")

    def _run(self) -> None:
        try:
            self._answer.set_result(self._request())
        except OSError as error:
            self._answer.set_exception(self._explain(error))
        except BaseException as error:
            self._answer.set_exception(error)

    def _request(self) -> bytes:
        with requests.Session() as session:
            session.headers.update(_HEADERS)
            for scheme in ("http://", "https://"):
                session.mount(scheme, HTTPAdapter(max_retries=self._retry()))
            self._pace()
            with session.get(
                self._url, params=self._query, stream=True, timeout=2 * GRACE_SECONDS
            ) as response:
                if (status := response.status_code) != 200:
                    raise self._refusal(status, next(response.iter_content(4096), b""))
                return self._body(response)

    def _body(self, response: requests.Response) -> bytes:
        announced = response.headers.get("Content-Length", "")
        self._check_size(int(announced) if announced.isdecimal() else 0)
        body = bytearray()
        for chunk in response.iter_content(1 << 14):
            if self._seconds_left() <= 0:
                raise self._too_slow()
            body += chunk
            self._check_size(len(body))
            self._allowed += len(chunk) / SLOWEST_BYTES
        return bytes(body)

    def _check_size(self, size: int) -> None:
        if size > self._limit:
            raise DownloadError(
                f"{self._failed} (it is over the limit of {self._limit / 10**6:.0f} MB)."
            )

    def _retry(self) -> Retry:
        transfer = self

        class Polite(Retry):
            def sleep(self, response: BaseHTTPResponse | None = None) -> None:
                super().sleep(response)
                transfer._pace()

            def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
                try:
                    seconds = super().get_retry_after(response) or 0
                except InvalidHeader:
                    return None
                if seconds > PATIENCE_SECONDS:
                    raise UnavailableError(
                        f"{transfer._failed} (HTTP {response.status}: the server asks for a wait "
                        f"of {seconds / 60:.0f} minutes or more).",
                        response.status,
                        wait=seconds,
                    )
                transfer._allowed += seconds
                return seconds

        return Polite(
            total=3,
            status_forcelist=(429, 500, 502, 503, 504),
            backoff_factor=BACKOFF_SECONDS,
            raise_on_status=False,
        )

    def _refusal(self, status: int, body: bytes) -> DownloadError:
        lasting = {429: "too many requests", 503: "the server is unavailable"}
        if status in lasting:
            cause = f"HTTP {status}: {lasting[status]}, even after waiting"
            return UnavailableError(f"{self._failed} ({cause}).", status, body)
        return DownloadError(f"{self._failed} (HTTP {status}).", status, body)

    def _explain(self, error: OSError) -> DownloadError:
        match error:
            case requests.exceptions.ChunkedEncodingError():
                return _CutOffError(f"{self._failed} (the answer was cut off).")
            case requests.exceptions.SSLError():
                return UnavailableError(
                    f"{self._failed} (no secure connection could be made). If your network issues "
                    "its own certificates, set REQUESTS_CA_BUNDLE to the file that holds them."
                )
            case requests.ConnectionError():
                return UnavailableError(f"{self._failed} (no connection to the server).")
            case requests.RequestException():
                return DownloadError(f"{self._failed} ({type(error).__name__}).")
        # The one plain OSError that `requests` raises.
        return UnavailableError(f"{self._failed} (REQUESTS_CA_BUNDLE names no file).")
