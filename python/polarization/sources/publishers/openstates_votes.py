"""Open States' roll calls: its own zip of a session, and the pinned archive of many sessions."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from polarization.common.arrays import Integers
from polarization.common.errors import InputError
from polarization.common.reference import seed
from polarization.sources import archives
from polarization.sources.chambers import party_of
from polarization.sources.kind import Rows
from polarization.sources.publishers import roll_calls, scraped_votes, vote_files
from polarization.sources.publishers.roll_calls import OPTIONS, Session
from polarization.sources.publishers.vote_files import MOST_ROLL_CALLS, MOST_VOTES
from polarization.sources.tabular.columns import Columns, read_columns
from polarization.sources.tabular.context import Context

_NAME = r"(?i)(?:.*/)?(?P<state>[a-z]{2})_(?P<session>[^/]+?)_"
_TABLES = _NAME + r"(?P<file>votes|vote_people|vote_counts|organizations|bills)\.csv"
# A session without votes is known by its bills. Nothing else of an export has these names.
_EXPORT = r"(?i)(?:.*/)?([a-z]{2})[^/]*/[^/]+/\1_[^/]+_bills\.(csv|json)|.*_vote_people\.(csv)"
_LIMITS = archives.Limits(file_bytes=150 * 10**6, used_bytes=200 * 10**6)
_ARCHIVE_LIMITS = archives.Limits(file_bytes=10 * 10**6)
# A voter whom Open States could not match to a person is known by this and their name.
_BY_NAME = "name:"
_IN_A_CALL = {"bill": 0, "title": 1, "question": 3, "result": 4}
_EARLIER = "1997_2020"
_DOCUMENTS = ("people", "rollcalls", "votes")


def read_session(path: Path, context: Context) -> Rows | None:
    paths = archives.paths(path, context.place) if archives.is_archive(path) else ()
    if not (matches := list(filter(None, (re.fullmatch(_EXPORT, inner) for inner in paths)))):
        return None
    if all(match[0].lower().endswith("json") for match in matches):
        raise InputError(
            f"{context.place}: Open States' JSON export does not say which person cast a vote. "
            "Download the session's CSV export."
        )
    sessions = (
        _from_tables(state, name, files, context)
        for state, name, files in vote_files.by_session(path, context, _TABLES, _LIMITS)
        if "vote_people" in files
    )
    return roll_calls.tables("openstates", sessions, context)


def _from_tables(state: str, name: str, files: dict[str, bytes], context: Context) -> Session:
    place = context.place

    def table(file: str, most: int, *names: str, optional: Sequence[str] = ()) -> Columns:
        if file not in files:
            raise InputError(f"{place}: the export lacks its {file}.csv. Download it again.")
        return read_columns(files.pop(file), f"{place}, {file}.csv", names, most, optional)

    # The exporter leaves out an empty table. The chambers then come from the voters.
    files.setdefault("organizations", b"id,classification\n")
    said = "motion_text", "result", "bill_id"
    calls = table("votes", MOST_ROLL_CALLS, "id", "start_date", "organization_id", optional=said)
    labels = {"question": calls["motion_text"].to_pylist(), "result": calls["result"].to_pylist()}
    with vote_files.without_titles_if_unread(context):
        if "bills" in files:
            bills = table("bills", MOST_ROLL_CALLS, "id", optional=("identifier", "title"))
            at = pc.index_in(calls["bill_id"], bills["id"])
            labels["bill"] = bills["identifier"].take(at).to_pylist()
            labels["title"] = bills["title"].take(at).to_pylist()
    if "vote_counts" in files:
        with suppress(InputError):
            counts = table("vote_counts", MOST_VOTES, "vote_event_id", "option", "value")
            keys_ = zip(
                counts["vote_event_id"].to_pylist(), counts["option"].to_pylist(), strict=True
            )
            stated = dict(
                zip(keys_, counts.whole_numbers("value").clip(0, 999).tolist(), strict=True)
            )
            for side, option in {"stated_yeas": "yes", "stated_nays": "no"}.items():
                labels[side] = [stated.get((id_, option)) for id_ in calls["id"].to_pylist()]
    bodies = table("organizations", MOST_ROLL_CALLS, "id", "classification")
    votes = table("vote_people", MOST_VOTES, "vote_event_id", "option", "voter_name", "voter_id")
    positions = pc.index_in(votes["vote_event_id"], calls["id"])
    votes.refuse("vote_event_id", positions.is_null(), "is not in votes.csv")
    chambers = bodies["classification"].take(pc.index_in(calls["organization_id"], bodies["id"]))
    by_name = pc.binary_join_element_wise(_BY_NAME, votes["voter_name"], "")
    keys = pc.if_else(pc.equal(votes["voter_id"], ""), by_name, votes["voter_id"])
    coded = keys.dictionary_encode()
    too_many = pc.greater_equal(coded.indices, vote_files.MOST_VOTERS)
    votes.refuse("voter_name", too_many, f"is past the limit of {vote_files.MOST_VOTERS:,} voters")
    names = votes["voter_name"].take(pc.index_in(coded.dictionary, keys))
    people = _people(coded.dictionary.to_pylist(), names.to_pylist())
    return Session(
        state,
        name,
        calls.place,
        dates=pd.Series(calls["start_date"].to_pylist(), calls.rows, dtype="str"),
        chambers=chambers.fill_null("").to_pylist(),
        positions=positions.to_numpy().astype(np.int64),
        voters=people.voter.to_numpy()[coded.indices.to_numpy()],
        choices=votes.coded("option", OPTIONS),
        people=people,
        labels=labels,
    )


def read_archive(path: Path, context: Context) -> Rows | None:
    if not (archives.is_tar_gz(path) and _holds_sessions(path, context.place)):
        return None
    return roll_calls.tables("openstates_archive", _archived(path, context), context)


def content_hash(path: Path, name: str) -> str:
    """Of a whole repository, the files that either this reader or the scrapers' would use."""
    return archives.content_sha256(path, name, f"{_archived_files(name)}|{scraped_votes.USED}")


def _holds_sessions(path: Path, place: str) -> bool:
    for inner in archives.paths(path, place):
        # The first file of either layout settles it: a roster archive has `data/<st>/`.
        if match := re.match(r"[^/]+/data/(state|[a-z]{2})/", inner):
            return match[1] == "state"
    return False


@cache
def _archived_files(name: str) -> str:
    """The archive is a whole repository. We use the sessions that the seed lists for its name."""
    sessions = seed("vote_sessions")
    sessions = sessions[(sessions.archive == _EARLIER) == (_EARLIER in name)]
    folders = "|".join(map(re.escape, sessions.state + "/" + sessions.session))
    return rf"data/state/({folders})/({'|'.join(_DOCUMENTS)})\.json"


def _archived(path: Path, context: Context) -> Iterator[Session]:
    """Each session as soon as its files have passed, so that few are in memory at once."""
    waiting: dict[tuple[str, str], dict[str, bytes]] = defaultdict(dict)
    place, used = context.place, f"[^/]+/{_archived_files(context.name)}"
    for inner, content in archives.files(path, place, used, _ARCHIVE_LIMITS):
        *_, state, name, file = inner.removesuffix(".json").split("/")
        waiting[state, name][file] = content
        if len(waiting[state, name]) == len(_DOCUMENTS):
            folder = f"{place}, data/state/{state}/{name}"
            with vote_files.laid_out_as("the pinned archive", folder):
                session = _from_documents(state, name, waiting.pop((state, name)), folder)
            yield session
    for (state, name), files in waiting.items():
        lacking = " and ".join(f"{file}.json" for file in _DOCUMENTS if file not in files)
        raise InputError(f"{place}: data/state/{state}/{name} lacks {lacking}. Download it again.")


def _from_documents(state: str, name: str, files: dict[str, bytes], place: str) -> Session:
    calls = json.loads(files["rollcalls"])
    listed = {person["people_id"]: person for person in json.loads(files["people"])}
    names = {key: str(person["name"]) for key, person in listed.items()}
    cast = _cast_by_voter(files["votes"])
    positions, choices = np.concatenate([np.empty((0, 2), np.int64), *cast.values()]).T
    if np.any(positions >= len(calls)):
        raise IndexError("a vote has no roll call")
    people = _people(list(cast), [names.get(key, "") for key in cast])
    people["party"] = [party_of(listed.get(key, {}).get("party") or "") for key in cast]
    return Session(
        state,
        name,
        f"{place}/rollcalls.json",
        dates=pd.Series([call[2] or "" for call in calls], range(1, len(calls) + 1), dtype="str"),
        chambers=[str(call[5]) for call in calls],
        positions=positions,
        voters=people.voter.to_numpy().repeat([len(pairs) for pairs in cast.values()]),
        choices=choices,
        people=people,
        labels={name: [call[at] for call in calls] for name, at in _IN_A_CALL.items()},
    )


def _cast_by_voter(document: bytes) -> dict[str, Integers]:
    """`{voter: [[roll call, choice], ...]}`. NumPy reads the pairs, with no object for each."""
    lists = []

    def set_aside(match: re.Match[bytes]) -> bytes:
        numbers = match[2].translate(bytes.maketrans(b"[],", b"   ")).strip()
        pairs = np.fromstring(numbers, np.int64, sep=" ")
        lists.append(pairs.reshape(match[2].count(b"[") - 1, 2))
        return match[1] + str(len(lists) - 1).encode()

    outline = json.loads(re.sub(rb'("\s*:\s*)(\[[][\d,\s]*\])', set_aside, document))
    return {voter: lists[place] for voter, place in outline.items()}


def _people(keys: Sequence[str], names: Sequence[str]) -> pd.DataFrame:
    ids = [None if key.startswith(_BY_NAME) else key for key in keys]
    return roll_calls.people_by_key(keys, openstates_id=ids, name=names)


SESSION = roll_calls.kind(
    "openstates_session", "an Open States session of roll calls", read_session
)
ARCHIVE = roll_calls.kind(
    "openstates_archive", "an archive of Open States' roll calls", read_archive, content_hash
)
