"""Whom to credit: under each chart, and file by file."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from polarization.notices import listed
from polarization.report.tables import Tables
from polarization.report.words import dated

# Short names of the publishers whose rosters, votes, seats and returns go into the estimates.
_BEHIND_ESTIMATES = ("Open States", "LegiScan", "Klarner", "NCSL", "MIT Election Data")
_ADDRESS = re.compile(r"((?:https://|doi:)[^\s()]*[^\s().,;])")


@dataclass(frozen=True)
class Files:
    """One publisher's, under the same terms."""

    publisher: str
    terms: str
    page: str
    paths: list[str]


def files_by_terms(tables: Tables) -> list[Files]:
    paths = defaultdict(list)
    for file in tables.files:
        key = file.publisher, file.terms or "not known", file.publisher_page or ""
        paths[key].append(file.path)
    return [
        Files(publisher, terms, page, sorted(files))
        for (publisher, terms, page), files in sorted(paths.items())
    ]


def chart_credits(tables: Tables) -> dict[str, str]:
    """The source line of each kind of chart that the script draws."""
    publishers = " ".join(file.publisher for file in tables.files)
    others = [name for name in _BEHIND_ESTIMATES if name in publishers]
    ours = f"Estimates{f', with data from {listed(others)}' if others else ''}"
    release = f"Shor and McCarty, release {tables.build.nowcast_release}"
    members = f" and member release {tables.member_release}" if tables.member_release else ""
    of_votes = (file.publisher for file in tables.files if file.path.startswith("votes/"))
    voters = f"roll calls from {listed(sorted(of_votes)) or 'no file'}".replace(" The ", " the ")
    return {
        "series": _credit(tables, release, ours),
        "members": _credit(tables, release + members, ours),
        "record": _credit(tables, f"{voters}; {release}{members}", "Counts and estimates"),
    }


def study_credit(tables: Tables, features: Iterable[str], year: int | None = None) -> str:
    """The source line of a chart that rests on these features, in the study and in `year`."""
    release = f"Shor and McCarty, release {tables.build.study_release}"
    return _credit(
        tables, "; ".join([release, *tables.publishers(list(features), year)]), "Analysis"
    )


def _credit(tables: Tables, sources: str, ours: str) -> str:
    build = tables.build
    made = f"polarization {build.version}, {dated(build.built_at)}"
    if tables.is_sample:
        return f"Source: a synthetic sample of invented numbers, from {made}."
    return f"Source: {sources}. {ours}: {made}."


def with_links(text: str) -> list[tuple[str, str]]:
    """The text in parts, each with its address if it is a web address or a DOI."""
    return [
        (part, re.sub("^doi:", "https://doi.org/", part) if index % 2 else "")
        for index, part in enumerate(_ADDRESS.split(text))
    ]
