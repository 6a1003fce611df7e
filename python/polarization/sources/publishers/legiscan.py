"""LegiScan's datasets: a zip for each session, holding CSV tables or JSON documents."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from polarization.errors import InputError
from polarization.sources import archives
from polarization.sources.chambers import party_of
from polarization.sources.kind import Rows
from polarization.sources.publishers import roll_calls
from polarization.sources.publishers.roll_calls import Session
from polarization.sources.tabular.columns import read_columns
from polarization.sources.tabular.context import Context

# Whoever packs a dataset again may put it inside another folder.
_FOLDER = r"(?i)(?:.*/)?([a-z]{2})/([^/]+)/"
_USED = _FOLDER + r"(csv/(?:people|rollcalls|votes)\.csv|(?:people|vote)/\d+\.json)"
# A session without votes is known by its bills.
_BILLS = _FOLDER + r"(csv/bills\.csv|bill/\w+\.json)"
_PERSON = ("first_name", "middle_name", "last_name", "suffix", "nickname", "party")


def read(path: Path, context: Context) -> Rows | None:
    paths = roll_calls.zipped_paths(path, context)
    found = (re.fullmatch(_USED, inner) or re.fullmatch(_BILLS, inner) for inner in paths)
    folders = sorted({match[1] for match in found if match})
    if not folders:
        if any(Path(inner).name.lower() == "rollcalls.csv" for inner in paths):
            raise InputError(
                f"{context.place}: these look like LegiScan's tables, but outside the folders that "
                "name their state and session. Add the zip as LegiScan gave it."
            )
        return None
    states = {folder: roll_calls.state_of(folder, context) for folder in folders}
    sessions: dict[tuple[str, str], dict[str, bytes]] = defaultdict(dict)
    for inner, content in archives.files(path, context.place, _USED):
        folder, name, file = re.findall(_USED, inner)[0]
        sessions[states[folder], name][file.lower()] = content
    read_sessions = (
        _session(state, name, files, context.place)
        for (state, name), files in sorted(sessions.items())
    )
    return roll_calls.tables("legiscan", filter(None, read_sessions), context)


def _session(state: str, name: str, files: dict[str, bytes], place: str) -> Session | None:
    if "csv/votes.csv" in files:
        return _from_tables(state, name, files, place)
    if any(file.startswith("vote/") for file in files):
        return _from_documents(state, name, files, place)
    return None


def _from_tables(state: str, name: str, files: dict[str, bytes], place: str) -> Session | None:
    if not files["csv/votes.csv"].strip():
        return None
    wanted = {
        "votes": ("roll_call_id", "people_id", "vote"),
        "rollcalls": ("roll_call_id", "date", "chamber"),
        "people": ("people_id", *_PERSON),
    }
    if missing := [f"{table}.csv" for table in wanted if f"csv/{table}.csv" not in files]:
        raise InputError(f"{place}: the dataset lacks {' and '.join(missing)}. Download it again.")
    votes, calls, people = (
        read_columns(files[f"csv/{table}.csv"], f"{place}, {table}.csv", columns)
        for table, columns in wanted.items()
    )
    ids, rows = np.unique(calls.whole_numbers("roll_call_id"), return_index=True)
    positions = pd.Index(ids).get_indexer(pd.Index(votes.whole_numbers("roll_call_id")))
    votes.refuse("roll_call_id", pa.array(positions < 0), "is not in rollcalls.csv")
    choices = votes.whole_numbers("vote")
    votes.refuse("vote", pa.array(choices > 4), "is not one of LegiScan's codes, 1 to 4")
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
        span=roll_calls.span_of(name),
    )


def _from_documents(state: str, name: str, files: dict[str, bytes], place: str) -> Session:
    calls: list[tuple[str, str]] = []
    votes, people = [], []
    for file, content in sorted(files.items()):
        with roll_calls.laid_out_as("LegiScan", f"{place}, {file}"):
            if file.startswith("vote/"):
                call = json.loads(content)["roll_call"]
                cast = [(len(calls), vote["people_id"], vote["vote_id"]) for vote in call["votes"]]
                votes.append(np.array(cast, dtype=np.int64).reshape(-1, 3))
                calls.append((str(call["date"] or ""), str(call["chamber"])))
            elif file.startswith("people/"):
                person = json.loads(content)["person"]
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
        span=roll_calls.span_of(name),
    )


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
