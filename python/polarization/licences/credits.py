"""Whom an export credits and how to cite it, from its own tables."""

import re
from collections import defaultdict
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from polarization.notices import listed, printable
from polarization.sources.store.licences import Duty, duty_of

# As in CITATION.cff, which an installed package does not have.
AUTHOR = "The polarization contributors"
ADDED_BY_USER = "Added by the user"

_RELEASE_FILE = re.compile(r"(shor_mccarty|members)/(\d{4}-\d\d)\.\w+")
_RELEASES = {"shor_mccarty": "state aggregates", "members": "legislators' scores"}
_SHOR_MCCARTY = (
    'Boris Shor and Nolan McCarty, "The Ideological Mapping of American Legislatures", '
    "American Political Science Review 105(3), 2011"
)
_CC_BY = "https://creativecommons.org/licenses/by/4.0/"
# What the files of each folder give.
_SUBJECTS = {
    "acs": "survey features",
    "climate": "opinion on the climate",
    "elections": "presidential returns",
    "religion": "religiosity",
    "rosters": "rosters",
    "seats": "seats by party",
    "seeds": "seats by party",
    "shootings": "mass shootings",
    "votes": "roll calls",
}


@dataclass(frozen=True)
class File:
    """A row of `source_files`."""

    path: str
    publisher: str
    page: str | None
    terms: str | None

    @property
    def duty(self) -> Duty:
        return duty_of(self.terms)

    @property
    def shown(self) -> str:
        """A user names the files that they add, and a name may hold line ends or escape codes."""
        return printable(" ".join(self.path.split()))

    @property
    def folder(self) -> str:
        return self.path.split("/")[0]

    @property
    def release(self) -> str | None:
        """Its month, if it is a Shor-McCarty release."""
        match = _RELEASE_FILE.fullmatch(self.path)
        return match[2] if match else None

    def as_release(self) -> str:
        doi = re.fullmatch(r"https://doi\.org/(.+)", self.page or "")
        name = f"{_RELEASES[self.folder]}, release {self.release}"
        return f"{name} (doi:{doi[1]})" if doi else name


def files(export: DuckDBPyConnection) -> list[File]:
    rows = export.sql(
        """select path, publisher, publisher_page, terms from source_files
        where status != 'skipped' order by path"""
    )
    return [File(*row) for row in rows.fetchall()]


def credits(export: DuckDBPyConnection) -> list[str]:
    """A sentence for each publisher. The sample has none."""
    if is_sample(export):
        return []
    by_publisher = defaultdict(list)
    releases = []
    for file in files(export):
        if file.release:
            releases.append(file.as_release())
        elif file.publisher != ADDED_BY_USER:
            by_publisher[file.publisher].append(file)
    scores = f"Ideology scores: {_SHOR_MCCARTY}. Their {'; '.join(dict.fromkeys(releases))}."
    return [scores, *sorted(_credit(publisher, own) for publisher, own in by_publisher.items())]


def _credit(publisher: str, own: list[File]) -> str:
    subjects = listed(_SUBJECTS.get(file.folder, "data") for file in own)
    pages = listed(file.page for file in own if file.page)
    sentence = f"{subjects.capitalize()}: {publisher}{f' ({pages})' if pages else ''}."
    if any(file.duty is Duty.CREDIT for file in own):
        # The licence asks for a link to itself, and for a word on what was changed.
        sentence += f" Used under CC BY 4.0 ({_CC_BY}); we filtered and summarized the data."
    return sentence


def citation(export: DuckDBPyConnection) -> str | None:
    """How to cite the estimates. None for the sample, which must not be cited."""
    if is_sample(export):
        return None
    ((year, version, fingerprint, through, release, edition),) = export.sql(
        """select year(built_at), version, fingerprint, nowcast_through, nowcast_release, edition
        from build_info"""
    ).fetchall()
    # A release is extended with the newest member release that is no later than itself.
    usable = [file for file in files(export) if file.release and file.release <= release]
    newest = {file.folder: file.as_release() for file in usable}
    used = ", and their ".join(newest[folder] for folder in _RELEASES if folder in newest)
    return (
        f"{AUTHOR} ({year}). polarization: estimates for US state legislatures through {through}. "
        f"Version {version}{', open edition' * (edition == 'open')}, fingerprint {fingerprint}. "
        f"Based on Boris Shor and Nolan McCarty's {used}."
    )


def is_sample(export: DuckDBPyConnection) -> bool:
    return export.sql("select dataset from build_info").fetchall() != [("real",)]
