"""Bring the newest member release from its publishers, with its aggregates if we lack those."""

import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from polarization.common.errors import InputError
from polarization.sources.publishers.shor_mccarty import find_release
from polarization.sources.reading import read_file
from polarization.sources.store.adding import intake
from polarization.sources.store.door import Store
from polarization.sources.store.download import DownloadError, download
from polarization.sources.store.fetch import Outcome
from polarization.sources.store.files import stored_files
from polarization.sources.tabular.context import Context, Stated, first_few

MEMBERS_URL = "https://dataverse.harvard.edu/api/access/datafile/10853698"
_FILES = "/api/access/datafile/"
# Only Boris Shor's own collection, since anyone can give a file such a name.
_SEARCH: dict[str, str | int] = {"q": "*", "type": "file", "subtree": "bshor", "per_page": 1000}
# The words in the publishers' names, by our folder. Aggregates come first: they check the members.
_NAMES = {"shor_mccarty": "state aggregate", "members": "individual legislator"}
_KINDS = {"shor_mccarty": "shor_mccarty", "members": "member_release"}
_LIST = "The list of Shor and McCarty's files"
# A table that may be a release, under a name of any other form.
_LIKE_A_RELEASE = (
    r"(?i).*(shor|mccarty|aggregate|legislator|ideolog).*\.(tab|dta|csv|rds|rdata|xlsx|zip)"
)


@dataclass(frozen=True)
class _File:
    folder: str
    release: str
    url: str
    doi: str
    terms: str = "Read its terms there before you republish."

    @property
    def title(self) -> str:
        return f"{'member' if self.folder == 'members' else 'aggregate'} release {self.release}"


def fetch_members(raw: Path, url: str = MEMBERS_URL) -> Outcome:
    """Store the release that we know to be at `url`, or the newest on its server if that is later.

    Dataverse writes its files afresh from time to time, so they have no hash to pin. They are
    checked against each other and the stored releases instead, as files given to `add` are.
    """
    terms = (
        "Its terms are CC BY-NC-SA 4.0: credit them, make no commercial use of it, and share what "
        "you make from it on the same terms."
    )
    known = _File("members", "2025-01", url, "doi:10.7910/DVN/SGOQ7G", terms)
    outcome, listed = Outcome(), []
    server, is_dataverse, _ = url.partition(_FILES)
    if is_dataverse:
        with outcome.noting_failure(), _as_dataverse_sends():
            listed = _listing(server, known)
            outcome.notes += _store(raw, _later_pair(server, listed, known))
    if not outcome.notes:
        with outcome.noting_failure():
            outcome.notes += _store(raw, [known])
    if listed and not outcome.problems:
        with outcome.noting_failure(), _as_dataverse_sends():
            _refuse_unused(raw, listed, known)
    return outcome


@contextmanager
def _as_dataverse_sends() -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{_LIST}: the answer is not what Dataverse sends.") from None


def _listing(server: str, known: _File) -> list[Any]:
    """One without the file that we know is of the wrong collection, or is not whole."""
    try:
        items = json.loads(download(_LIST, f"{server}/api/search", _SEARCH))["data"]["items"]
    except DownloadError as error:
        raise InputError(_explained(error)) from None
    if not any(_is_known(item, known) for item in items):
        raise InputError(
            f"{_LIST} has {len(items)} files, and not the {known.title}, so it cannot show whether "
            "there is a newer one. Look at their collection on Dataverse in a browser."
        )
    return list(items)


def _is_known(item: Any, known: _File) -> bool:
    is_named = _folder(item) == known.folder and _month(item["name"]) == known.release
    return is_named or known.url.endswith(f"{_FILES}{item['file_id']}")


def _folder(item: Any) -> str | None:
    forms = {folder: rf"shor mccarty .*{words} .*\.(tab|dta)" for folder, words in _NAMES.items()}
    return next(
        (at for at, form in forms.items() if re.fullmatch(form, item["name"].lower())), None
    )


def _month(name: str) -> str:
    with suppress(InputError):
        return find_release(Context(name))
    return ""


def _later_pair(server: str, listed: list[Any], known: _File) -> list[_File]:
    """The newest release of which both files are published. Each release is a new dataset."""
    found = defaultdict[str, dict[str, _File]](dict)
    for item in listed:
        if (folder := _folder(item)) and (release := _month(item["name"])):
            url = f"{server}{_FILES}{int(item['file_id'])}"
            found[release][folder] = _File(folder, release, url, str(item["dataset_persistent_id"]))
    later = [month for month, pair in found.items() if month > known.release and len(pair) == 2]
    return [found[max(later)][folder] for folder in _NAMES] if later else []


def _refuse_unused(raw: Path, listed: list[Any], known: _File) -> None:
    """Say so if the publishers have something newer than what we hold."""
    newest = {
        folder: max([known.release, *(file.path.stem for file in stored_files(raw, folder))])
        for folder in _NAMES
    }
    # A file that names no month is newer if it was posted after those of the release that we hold.
    held = [item for item in listed if "" < _month(item["name"]) <= min(newest.values())]
    posted = max([min(newest.values()) + "-32", *(str(i.get("published_at", "")) for i in held)])
    unused = [
        item["name"]
        for item in listed
        if re.fullmatch(_LIKE_A_RELEASE, item["name"])
        and (
            month > newest.get(_folder(item) or "", min(newest.values()))
            if (month := _month(item["name"]))
            else str(item.get("published_at", "")) > posted
        )
    ]
    if unused:
        raise InputError(
            f"Dataverse lists newer files that we cannot use by ourselves: {first_few(unused)}. A "
            "release needs both its aggregates and its members, under the usual names. If these "
            "are one, download them and bring each in with "
            "`polarization add FILE --release YYYY-MM`."
        )


def _store(raw: Path, files: list[_File]) -> list[str]:
    """Store those that we lack, if all of them pass their checks."""
    notes, new, stated = [], [], Stated(is_fetched=True)
    with intake(raw) as door, tempfile.TemporaryDirectory() as folder:
        for file in files:
            if held := _held(door.store, file):
                notes.append(f"The {file.title} is already stored, as {held}.")
                continue
            (path := Path(folder) / file.folder).write_bytes(_download(file))
            try:
                reading = read_file(path, Context(file.release, stated, file.url))
                if reading.kind.name != _KINDS[file.folder]:
                    raise InputError(f"{file.url}: this is {reading.kind.title}.")
                record = door.offer(path, reading, stated).record
            except InputError as error:
                raise InputError(
                    f"What arrived is not {file.title}, and nothing was stored. {error}"
                ) from None
            door.enter(record)
            new.append(record)
            notes += [
                *reading.describe(),
                *record.verdict.notes,
                *record.verdict.effect,
                f"It is by Boris Shor and Nolan McCarty, {file.doi}. {file.terms}",
                f"Stored as {record.file.shown}.",
            ]
        for record in new:
            door.keep(record)
    return notes


def _explained(error: DownloadError) -> str:
    if error.status == 202:
        return (
            f"{error} Dataverse answers so when it is blocking scripts, and lets only browsers in."
        )
    with suppress(ValueError, KeyError, TypeError):
        return (
            f"{error} Dataverse says: {json.dumps(str(json.loads(error.body)['message'])[:300])}."
        )
    return str(error)


def _download(file: _File) -> bytes:
    try:
        return download(f"The {file.title}", file.url)
    except DownloadError as error:
        raise InputError(
            f"{_explained(error)} Download it in a browser from "
            f"https://doi.org/{file.doi.removeprefix('doi:')}, and bring it in with "
            "`polarization add`."
        ) from None


def _held(store: Store, file: _File) -> str | None:
    """Our copy of the release, if we have one. One that a build would skip is in the way."""
    copies = [r for r in store.records(file.folder) if r.file.path.stem == file.release]
    if copies and all(record.refusal for record in copies):
        raise InputError(
            f"{copies[0].file.shown} is not a sound copy of the release, and was left as it is. "
            "Move it away, and fetch the release again."
        )
    return next((record.file.shown for record in copies if not record.refusal), None)
