"""LegiScan's datasets: a zip for each session, holding CSV tables or JSON documents."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from polarization.common.arrays import Integers
from polarization.common.errors import InputError
from polarization.sources import archives
from polarization.sources.chambers import party_of
from polarization.sources.kind import Rows
from polarization.sources.publishers import roll_calls, vote_files
from polarization.sources.publishers.roll_calls import NAY, YEA, Session
from polarization.sources.publishers.vote_files import COPY, MOST_ROLL_CALLS, MOST_VOTES
from polarization.sources.tabular.columns import Columns, read_columns
from polarization.sources.tabular.context import Context

# Whoever packs a dataset again may put it inside another folder, or leave out the state's.
_FOLDER = rf"(?i)(?:.*?/)??(?:(?P<state>[a-z]{{2}}){COPY}/)?(?P<session>[^/]+?){COPY}/"
_USED = _FOLDER + (
    rf"(?:csv{COPY}/(?=(?:people|rollcalls|votes)\.csv)|(?=(?:people|vote)/\d+\.json))"
    r"(?P<file>[^/]+(?:/[^/]+)?)"
)
# A session without votes is known by its bills.
_BILLS = _FOLDER + r"(csv/bills\.csv|bill/\w+\.json)"
_LIMITS = archives.Limits(file_bytes=100 * 10**6, used_bytes=150 * 10**6)
_PERSON = ("first_name", "middle_name", "last_name", "suffix", "nickname", "party")
# Older datasets call a person a sponsor.
_FORMERLY = {"sponsor_id": "people_id"}
# A legislature may publish some tallies without the names: 3% of a Texas session's votes.
_MOST_MISSING = 0.1


def read(path: Path, context: Context) -> Rows | None:
    paths = list(archives.paths(path, context.place)) if archives.is_archive(path) else []
    found = (re.fullmatch(_USED, inner) or re.fullmatch(_BILLS, inner) for inner in paths)
    if not (folders := {match["state"] for match in found if match}):
        if any(Path(inner).name.lower() == "rollcalls.csv" for inner in paths):
            raise InputError(
                f"{context.place}: these look like LegiScan's tables, but outside the folders that "
                "name their state and session, as in OH/2023-2024_Regular_Session/csv/."
            )
        return None
    for folder in folders:
        vote_files.state_of(folder, context)
    sessions = (
        _session(state, name, files, context)
        for state, name, files in vote_files.by_session(path, context, _USED, _LIMITS)
    )
    return roll_calls.tables("legiscan", filter(None, sessions), context)


def _session(state: str, name: str, files: dict[str, bytes], context: Context) -> Session | None:
    if files.get("votes.csv", b"").strip() or files.get("rollcalls.csv", b"").strip():
        return _from_tables(state, name, files, context)
    if any(file.startswith("vote/") for file in files):
        return _from_documents(state, name, files, context.place)
    return None


def _from_tables(state: str, name: str, files: dict[str, bytes], context: Context) -> Session:
    def table(file: str, names: list[str], most: int, *optional: str) -> Columns:
        if file not in files:
            raise InputError(f"{context.place}: the dataset lacks {file}. Download it again.")
        place = f"{context.place}, {file}"
        return read_columns(files.pop(file), place, names, most, optional, _FORMERLY)

    if not files.get("votes.csv", b"").strip():
        # Whether any are missing is for rollcalls.csv to say.
        files["votes.csv"] = b"roll_call_id,people_id,vote\n"
    votes = table("votes.csv", ["roll_call_id", "people_id", "vote"], MOST_VOTES)
    calls = table(
        "rollcalls.csv", ["roll_call_id", "date"], MOST_ROLL_CALLS, "chamber", "yea", "nay"
    )
    people = table("people.csv", ["people_id", *_PERSON], vote_files.MOST_VOTERS)
    ids, rows = np.unique(calls.whole_numbers("roll_call_id"), return_index=True)
    positions = pd.Index(ids).get_indexer(pd.Index(votes.whole_numbers("roll_call_id")))
    votes.refuse("roll_call_id", pa.array(positions < 0), "is not in rollcalls.csv")
    choices = votes.whole_numbers("vote")
    votes.refuse("vote", pa.array(choices > 4), "is not one of LegiScan's codes, 1 to 4")
    counted = calls.whole_numbers("yea", blank=0) + calls.whole_numbers("nay", blank=0)
    _refuse_cut_short(counted[rows], positions, choices, f"{state} {name!r}", context)
    return Session(
        state,
        name,
        calls.place,
        dates=pd.Series(calls["date"].take(rows).to_pylist(), calls.rows[rows], dtype="str"),
        chambers=calls["chamber"].take(rows).to_pylist(),
        positions=positions,
        voters=votes.whole_numbers("people_id"),
        choices=choices,
        people=_people(people.whole_numbers("people_id"), people.text.to_pylist()),
        span=_span(name),
    )


def _refuse_cut_short(
    counted: Integers, positions: Integers, choices: Integers, session: str, context: Context
) -> None:
    """Set the votes against the yeas and nays that each row of rollcalls.csv counts."""
    found = np.bincount(positions[(choices == YEA) | (choices == NAY)], minlength=len(counted))
    missing = (counted - found).clip(0)
    # A cut nearly always falls within a roll call, which is then the last.
    if missing[positions[-1:]].any() or missing.sum() > _MOST_MISSING * counted.sum():
        raise InputError(
            f"{context.place}: votes.csv of {session} is cut short or missing. rollcalls.csv "
            f"counts {counted.sum():,} yeas and nays, and {missing.sum():,} of them are not there. "
            "Download it again."
        )
    if missing.any():
        context.note(f"Yeas and nays that {session} counts but does not name: {missing.sum():,}.")


def _from_documents(state: str, name: str, files: dict[str, bytes], place: str) -> Session:
    calls: list[tuple[str, str]] = []
    votes, people = [], []
    for file, content in sorted(files.items()):
        with vote_files.laid_out_as("LegiScan", f"{place}, {file}"):
            if file.startswith("vote/"):
                call = vote_files.document(content)["roll_call"]
                cast = [(len(calls), vote["people_id"], vote["vote_id"]) for vote in call["votes"]]
                votes.append(np.array(cast, dtype=np.int64).reshape(-1, 3))
                calls.append((str(call["date"] or ""), str(call.get("chamber"))))
            elif file.startswith("people/"):
                person = vote_files.document(content)["person"]
                fields = {field: str(person.get(field) or "") for field in _PERSON}
                people.append((np.int64(person["people_id"]), fields))
    positions, voters, choices = np.concatenate(votes).T
    return Session(
        state,
        name,
        f"{place}, vote/",
        dates=pd.Series([day for day, _ in calls], range(1, len(calls) + 1), dtype="str"),
        chambers=[chamber for _, chamber in calls],
        positions=positions,
        voters=voters,
        choices=choices,
        people=_people([voter for voter, _ in people], [fields for _, fields in people]),
        span=_span(name),
    )


def _span(session: str) -> tuple[int, int] | None:
    """The years that open a name such as `2023-2024_Regular_Session`."""
    years = re.match(r"(\d{4})-(\d{4})", session)
    return (int(years[1]), int(years[2])) if years else None


def _people(voters: Iterable[Any], people: list[Mapping[str, str]]) -> pd.DataFrame:
    """`role` and `district` are left behind: they say where a person sits now, not then."""
    names, parties = [_name(one) for one in people], [party_of(one["party"]) for one in people]
    return roll_calls.people(voters, name=names, party=parties)


def _name(person: Mapping[str, str]) -> str:
    """As in `Doe Jr., John Q. "Jack"`, where the comma shows how far the surname runs."""
    nickname = f'"{person["nickname"]}"' if person["nickname"] else ""
    family = " ".join(filter(None, (person["last_name"], person["suffix"])))
    given = " ".join(filter(None, (person["first_name"], person["middle_name"], nickname)))
    return f"{family}, {given}"


KINDS = (roll_calls.kind("legiscan", "a LegiScan dataset of roll calls", read),)
