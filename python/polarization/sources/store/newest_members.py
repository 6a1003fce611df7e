"""Bring the newest member release from its publishers, with its aggregates if we lack those."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from polarization.common.errors import InputError
from polarization.sources.publishers.shor_mccarty import find_release
from polarization.sources.reading import read_file
from polarization.sources.store.download import DownloadError, download
from polarization.sources.store.fetch import Outcome
from polarization.sources.store.files import StoredFile, move_in, staging, stored_files
from polarization.sources.store.inputs import Inputs
from polarization.sources.store.reader import Reader
from polarization.sources.tabular.context import Context

MEMBERS_URL = "https://dataverse.harvard.edu/api/access/datafile/10853698"
_FILES = "/api/access/datafile/"
# Only Boris Shor's own collection, since anyone can give a file such a name.
_SEARCH: dict[str, str | int] = {"q": "*", "type": "file", "subtree": "bshor", "per_page": 1000}
# The words in the publishers' names, by our folder. Aggregates come first: they check the members.
_NAMES = {"shor_mccarty": "state aggregate", "members": "individual legislator"}
_KINDS = {"shor_mccarty": "shor_mccarty", "members": "member_release"}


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
    outcome = Outcome()
    with outcome.noting_failure():
        outcome.notes += _store(raw, _later_pair(known))
    if not outcome.notes:
        with outcome.noting_failure():
            outcome.notes += _store(raw, [known])
    return outcome


def _later_pair(known: _File) -> list[_File]:
    """The newest release of which both files are published. Each release is a new dataset."""
    server, is_dataverse, _ = known.url.partition(_FILES)
    if not is_dataverse:
        return []
    name, found = "The list of Shor and McCarty's files", defaultdict[str, dict[str, _File]](dict)
    try:
        for item in json.loads(download(name, f"{server}/api/search", _SEARCH))["data"]["items"]:
            for folder, words in _NAMES.items():
                if re.fullmatch(rf"shor mccarty .*{words} .*\.(tab|dta)", item["name"].lower()):
                    with suppress(InputError):
                        release = find_release(Context(item["name"]))
                        url = f"{server}{_FILES}{int(item['file_id'])}"
                        doi = str(item["dataset_persistent_id"])
                        found[release][folder] = _File(folder, release, url, doi)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{name}: the answer is not what Dataverse sends.") from None
    later = [month for month, pair in found.items() if month > known.release and len(pair) == 2]
    return [found[max(later)][folder] for folder in _NAMES] if later else []


def _store(raw: Path, files: list[_File]) -> list[str]:
    """Store those that we lack, if all of them pass their checks."""
    notes = []
    with staging(raw) as folder:
        staged: list[StoredFile] = []
        for file in files:
            if held := _held(raw, file):
                notes.append(f"The {file.title} is already stored, as {held}.")
                continue
            (path := folder / file.folder).write_bytes(_download(file))
            try:
                reading = read_file(path, Context(file.release, shown_as=file.url))
                if reading.kind.name != _KINDS[file.folder]:
                    raise InputError(f"{file.url}: this is {reading.kind.title}.")
                checks = reading.check(Inputs([*stored_files(raw), *staged], Reader(raw)).frame)
                staged.append(StoredFile(str(reading.kind.stored_name(path, reading)), path))
            except InputError as error:
                raise InputError(
                    f"What arrived is not {file.title}, and nothing was stored. {error}"
                ) from None
            notes += [
                *reading.describe(),
                *checks,
                f"It is by Boris Shor and Nolan McCarty, {file.doi}. {file.terms}",
                f"Stored as {staged[-1].shown}.",
            ]
        for new in staged:
            move_in(new.path, raw, new.name)
    return notes


def _download(file: _File) -> bytes:
    try:
        return download(f"The {file.title}", file.url)
    except DownloadError as error:
        raise InputError(
            f"{error} Download it in a browser from https://doi.org/{file.doi.removeprefix('doi:')}"
            ", and bring it in with `polarization add`."
        ) from None


def _held(raw: Path, file: _File) -> str | None:
    """Our copy of the release, if we have one. One that a build would skip is in the way."""
    copies = sorted((raw / file.folder).glob(f"{file.release}.*"))
    for stored in Inputs.of(raw).standing(file.folder) if copies else ():
        if stored.file.path in copies:
            return stored.file.shown
    if copies:
        raise InputError(
            f"data/raw/{file.folder}/{copies[0].name} is not a sound copy of the release, and was "
            "left as it is. Move it away, and fetch the release again."
        )
    return None
