"""May I print this? The answer for each use of each result, from the files that it rests on."""

import json
from collections import defaultdict
from dataclasses import dataclass, field

from duckdb import DuckDBPyConnection

from polarization.common.reference import seed
from polarization.licences.credits import ADDED_BY_USER, File, files, is_sample
from polarization.notices import listed
from polarization.sources.store.licences import Duty

NOT_LEGAL_ADVICE = (
    'These are the terms as far as we could learn them, and not legal advice. "Reportedly" means '
    "that we have them from a third party."
)
_ONE_EDITION = (
    "The full edition and the open one rest on different files, so their figures for one chamber "
    "can differ widely. Take every figure, chart and name in a story from one of them."
)
# These reach the estimates only through the var `nowcast_features`.
_FEATURES = ("acs", "climate", "own", "religion", "shootings")


@dataclass(frozen=True)
class Answer:
    text: str
    # A line for each publisher whose files bind this use: the files, their terms and whom to ask.
    bound_by: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Results:
    """The files behind each kind of result. The study and the checks may be absent."""

    voting: list[File]
    estimates: list[File]
    features: list[File]
    checks: list[File]
    study: list[File]

    @classmethod
    def of(cls, export: DuckDBPyConnection) -> "Results":
        ((release, study_release, chosen, edition),) = export.sql(
            "select nowcast_release, study_release, nowcast_features, edition from build_info"
        ).fetchall()
        inputs = files(export)
        aggregates = [file for file in inputs if file.folder == "shor_mccarty"]
        features = [file for file in inputs if file.folder in _FEATURES]
        scored_by = _column(export, "select distinct member_release from legislator_scores")
        used = [
            file
            for file in inputs
            if file not in aggregates + features and file.release in (None, *scored_by)
        ]
        named = _column(
            export,
            """select distinct unnest(split(source_file, ' + ')) from feature_values
            where list_contains(?::varchar[], lower(feature))""",
            [name.lower() for name in json.loads(chosen)],
        )
        # One archive of shootings is put on the other's scale, so a folder's files go together.
        folders = {path.split("/")[0] for path in named} - {"own"}
        estimates = [
            *(file for file in aggregates if file.release == release),
            *used,
            *(file for file in features if file.path in named or file.folder in folders),
        ]
        is_full = edition == "full"
        releases = [file for file in inputs if file.release] + (
            _recorded_releases(export, aggregates) if is_full else []
        )
        labels = [file for file in aggregates if file.release == study_release]
        return cls(
            voting=[file for file in used if not _is_background(file)],
            estimates=estimates,
            features=features,
            checks=[file for file in releases if file not in estimates],
            study=labels + features if is_full else [],
        )


def _is_background(file: File) -> bool:
    """Counts of seats or of ballots. A user's own file in `seats/` may be a list of members."""
    return file.folder in ("elections", "seats") and file.publisher != ADDED_BY_USER


def _column(export: DuckDBPyConnection, query: str, *values: object) -> list[str]:
    return [value for (value,) in export.execute(query, values).fetchall()]


def _recorded_releases(export: DuckDBPyConnection, stored: list[File]) -> list[File]:
    """The project's past estimates keep their release's terms, though its file is not here."""
    recorded = set(_column(export, "select distinct release from past_estimates"))
    lacking = recorded - {file.release for file in stored}
    known = seed("unpinned_terms").query("kind == 'shor_mccarty'")
    rows = known[["release", "publisher", "publisher_page", "terms"]].to_numpy()
    return [File(f"release {release}", *rest) for release, *rest in rows if release in lacking]


def permissions(export: DuckDBPyConnection) -> dict[str, list[Answer]]:
    """The answers under each heading, which the report and `TERMS.txt` both print."""
    if is_sample(export):
        invented = (
            "This export is built from invented data, so no publisher's terms apply: share it "
            "under the project's MIT licence, but never as real figures."
        )
        return {"Republishing": [Answer(invented)]}
    results = Results.of(export)
    uses = {
        "Quoting a figure": [
            Answer(
                "Yes. A few figures in a story are facts that you report, and we know of no term "
                "of any file that forbids it. Credit Boris Shor and Nolan McCarty and this "
                "project, and call an estimate an estimate. For many figures, see the tables."
            )
        ],
        "Reprinting a chart": _charts(results),
        "Republishing the tables": _tables(results),
    }
    if not _closed(results.estimates):
        return {"One edition at a time": [Answer(_ONE_EDITION)]} | uses
    way = (
        "To reprint a chart or a table, above all for sale, use the open edition. It has estimates "
        "for the same chambers, and asks only for credit. To make it, run: "
        "polarization build --open"
    )
    return {"The open edition": [Answer(way), Answer(_ONE_EDITION)]} | uses


def _charts(results: Results) -> list[Answer]:
    undrawn = [
        file
        for file in results.estimates
        if _is_background(file) or file.folder in ("votes", *_FEATURES)
        # This licence also covers what is made from a file.
        if file.duty is not Duty.NON_COMMERCIAL
    ]
    drawn = [file for file in results.estimates if file not in undrawn]
    answers = [_answer("The map, and the charts of chambers, members and the nation", drawn)]
    if bound_by := _bound_by(undrawn):
        text = (
            "These charts show no value from the files below, but the estimates were made with "
            "them. If in doubt, ask their publishers too."
        )
        answers.append(Answer(text, bound_by))
    if results.study:
        subject = "The charts of the paper and the audit, each for the sources named under it"
        answers.append(_answer(subject, results.study))
    return answers


def _tables(results: Results) -> list[Answer]:
    estimates = "The estimates, the members and the seats, such as chamber_polarization"
    answers = [
        _answer(
            f"{estimates}, legislator_scores, and the report's downloads and record files",
            results.estimates,
        ),
        _answer(
            "The votes, in roll_calls, member_votes, key_votes, chamber_voting and "
            "legislator_voting, and the ids in person_ids",
            results.voting,
        ),
    ]
    if _closed(results.checks):
        subject = (
            "The backtests, the past estimates and the column revision_sd compare releases. "
            "Besides the terms of the estimates"
        )
        answers.append(_answer(subject, results.checks))
    answers.append(_answer("The features, in feature_values and research_panel", results.features))
    if results.study:
        answers.append(_answer("The tables of the paper and the audit", results.study))
    return answers


def _answer(subject: str, behind: list[File]) -> Answer:
    duties = {file.duty for file in _closed(behind)}
    conditions = []
    if Duty.NON_COMMERCIAL in duties:
        conditions.append(
            "only for non-commercial use, with credit and under CC BY-NC-SA 4.0. For any other "
            "use, such as in a paper that is sold or carries advertising, ask first"
        )
    if duties - {Duty.NON_COMMERCIAL}:
        conditions.append(
            "For any use, ask first about the files that have no open licence"
            if conditions
            else "ask first, since these files have no open licence that we know of"
        )
    verdict = ". ".join(conditions) or "yes, commercially too, if you credit the sources"
    return Answer(f"{subject}: {verdict}.", _bound_by(behind))


def _closed(behind: list[File]) -> list[File]:
    return [file for file in behind if not file.duty.is_open]


def _bound_by(behind: list[File]) -> list[str]:
    groups = defaultdict(list)
    for file in _closed(behind):
        groups[file.publisher, file.terms or "not known"].append(file)
    lines = []
    for (publisher, terms), own in groups.items():
        whom = "whoever made it" if publisher == ADDED_BY_USER else publisher
        # Several addresses would bury the line, and the credits have them all.
        if own[0].page and len({file.page for file in own}) == 1:
            whom += f" ({own[0].page})"
        lines.append(f"{listed(file.shown for file in own)}. Terms: {terms}. Ask: {whom}.")
    return lines
