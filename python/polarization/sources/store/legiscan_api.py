"""The two calls of LegiScan's API that list and bring its datasets, one for each session."""

import base64
import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from polarization.common.errors import InputError
from polarization.sources.store.download import DownloadError, UnavailableError, download

LEGISCAN_URL = "https://api.legiscan.com/"
# LegiScan reportedly allows two calls a second, and withdraws a key that makes more.
PAUSE_SECONDS = 0.6
_GET_A_KEY = "A key is free at https://legiscan.com/legiscan."


@dataclass(frozen=True)
class Dataset:
    state: str
    session_id: int
    first_year: int
    last_year: int
    # Names a version of the dataset. It is not the hash of the zip.
    version: str
    access_key: str = field(repr=False)

    @property
    def title(self) -> str:
        return f"{self.state} {self.first_year}-{self.last_year} (session {self.session_id})"

    @property
    def session_name(self) -> str:
        """How the file of every version begins."""
        return f"legiscan_{self.state}_{self.first_year}-{self.last_year}_{self.session_id}_"

    @property
    def file_name(self) -> str:
        return f"{self.session_name}{self.version}.zip"


class LegiScan:
    """UnavailableError means that no further call would succeed, as with a bad key."""

    def __init__(self, key: str, url: str = LEGISCAN_URL) -> None:
        self._key, self._url = key.strip(), url
        self._next_call = 0.0
        if not self._key:
            raise InputError(f"Set LEGISCAN_API_KEY to your LegiScan API key. {_GET_A_KEY}")

    def datasets(self, state: str) -> list[Dataset]:
        """Asked for by state, since the list names states only by numbers of LegiScan's own."""
        name = f"The list of {state}'s datasets"
        with _expected(name):
            listed = self._call(name, op="getDatasetList", state=state)["datasetlist"]
            return [_dataset(state, entry) for entry in listed]

    def zip(self, dataset: Dataset) -> bytes:
        with _expected(dataset.title):
            answer = self._call(
                dataset.title,
                op="getDataset",
                id=dataset.session_id,
                access_key=dataset.access_key,
                format="csv",
            )
            return base64.b64decode(answer["dataset"]["zip"])

    def _pace(self) -> None:
        time.sleep(max(self._next_call - time.monotonic(), 0))
        self._next_call = time.monotonic() + PAUSE_SECONDS

    def _call(self, name: str, **query: str | int) -> Any:
        try:
            answer = json.loads(
                download(name, self._url, {"key": self._key, **query}, pace=self._pace)
            )
        except DownloadError as error:
            alert = ""
            with suppress(ValueError, KeyError, TypeError):
                alert = json.loads(error.body)["alert"]["message"]
            if alert or error.status in (401, 403):
                raise self._refusal(name, alert or f"HTTP {error.status}", error) from None
            raise
        # LegiScan sends its errors with status 200.
        if answer["status"] != "OK":
            raise self._refusal(name, answer["alert"]["message"])
        return answer

    def _refusal(self, name: str, alert: object, error: DownloadError | None = None) -> InputError:
        said = re.sub(re.escape(self._key), "<your key>", str(alert), flags=re.IGNORECASE)
        said = json.dumps(said[:300])
        is_monthly = re.search(r"(?i)month|quota|query (count|limit)", said)
        if not is_monthly and re.search(r"(?i)\brate\b|per second|too (many|fast)|slow down", said):
            return UnavailableError(
                f"LegiScan says that calls came too fast: {said}. This is not the monthly quota. "
                "Stop any other program that uses the key, and try again in a few minutes."
            )
        if re.search(r"(?i)query (count|limit)|quota|limit (resets|exceeded|reached)", said):
            return UnavailableError(
                f"The LegiScan key has spent its quota of calls for the month: {said}."
            )
        if re.search(r"(?i)(?<!access.)\bkey\b(?!>)", said) or (error and error.status == 401):
            return UnavailableError(
                f"LegiScan refused the key in LEGISCAN_API_KEY: {said}. Check it. {_GET_A_KEY}"
            )
        if error and error.status == 403:
            return UnavailableError(
                f"{name}: access was refused: {said}. Check the key in LEGISCAN_API_KEY."
            )
        kind = type(error) if error else InputError
        return kind(f"{name}: LegiScan answered with an error: {said}.")


def _dataset(state: str, entry: Any) -> Dataset:
    # It goes into a file's name.
    if not re.fullmatch(r"[0-9A-Za-z]{1,64}", entry["dataset_hash"]):
        raise ValueError
    numbers = (int(entry[name]) for name in ("session_id", "year_start", "year_end"))
    session_id, first_year, last_year = numbers
    return Dataset(
        state, session_id, first_year, last_year, entry["dataset_hash"], entry["access_key"]
    )


@contextmanager
def _expected(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"{name}: the answer is not what LegiScan's API sends. It may be cut off, or be an "
            "error page."
        ) from None
