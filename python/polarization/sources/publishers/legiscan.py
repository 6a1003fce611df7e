"""LegiScan's datasets: a zip for each session, holding CSV tables or JSON documents."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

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
from polarization.sources.tabular.cells import plain_whole
from polarization.sources.tabular.columns import Columns, read_columns
from polarization.sources.tabular.context import Context

# Whoever packs a dataset again may put it inside another folder, or leave out any of its own.
_FOLDER = (
    rf"(?i)(?:.*?/)??(?:(?P<state>[a-z]{{2}}){COPY}/)?(?:(?P<session>(?!csv{COPY}/)[^/]+?){COPY}/)?"
)
_USED = _FOLDER + (
    rf"(?:csv{COPY}/)?"
    r"(?P<file>(?:people|rollcalls|votes|bills)\.csv|(?:people|vote)/\d+\.json)"
)
# Only these are surely LegiScan's: anyone may call a table votes.csv. A session without votes is
# known by its bills.
_TELLING = _FOLDER + (
    rf"(csv{COPY}/(bills|votes|people)\.csv|(csv{COPY}/)?rollcalls\.csv|(bill/\w+|vote/\d+)\.json)"
)
_BILLS = _FOLDER + r"bill/\w+\.json"
_BILL_LIMITS = archives.Limits(used_bytes=archives.DEFAULT.inflated_bytes)
# Our name for each register of people, by LegiScan's in its tables and in its documents.
_REGISTERS = {
    "followthemoney_eid": "followthemoney",
    "ftm_eid": "followthemoney",
    "votesmart_id": "votesmart",
    "opensecrets_id": "opensecrets",
    "ballotpedia": "ballotpedia",
    "knowwho_pid": "knowwho",
}
_OF_A_BILL = ("bill_number", "title", "state_link", "url")
_LIMITS = archives.Limits(file_bytes=100 * 10**6, used_bytes=150 * 10**6)
_PERSON = ("first_name", "middle_name", "last_name", "suffix", "nickname", "party")
# Older datasets call a person a sponsor.
_FORMERLY = {"sponsor_id": "people_id"}
# A legislature may publish some tallies without the names: 3% of a Texas session's votes.
_MOST_MISSING = 0.1

Bills: TypeAlias = dict[str, dict[str, str]]


def read(path: Path, context: Context) -> Rows | None:
    paths = list(archives.paths(path, context.place)) if archives.is_archive(path) else []
    found = (re.fullmatch(_TELLING, inner) for inner in paths)
    if not (folders := {match["state"] for match in found if match}):
        return None
    for folder in folders:
        vote_files.state_of(folder, context)
    bills = _bill_documents(path, context) if any(map(re.compile(_BILLS).fullmatch, paths)) else {}
    sessions = (
        _session(state, name, files, bills, context)
        for state, name, files in vote_files.by_session(path, context, _USED, _LIMITS)
    )
    return roll_calls.tables("legiscan", filter(None, sessions), context)


def _session(
    state: str, name: str, files: dict[str, bytes], bills: Bills, context: Context
) -> Session | None:
    if files.get("votes.csv", b"").strip() or files.get("rollcalls.csv", b"").strip():
        return _from_tables(state, name, files, context)
    if any(file.startswith("vote/") for file in files):
        return _from_documents(state, name, files, bills, context.place)
    return None


def _bill_documents(path: Path, context: Context) -> Bills:
    """One at a time, since a bill's document holds its whole history."""
    bills = {}
    for _, content in archives.files(path, context.place, _BILLS, _BILL_LIMITS):
        with vote_files.without_titles_if_unread(context), vote_files.laid_out_as("LegiScan", ""):
            bill = vote_files.document(content)["bill"]
            bills[str(bill["bill_id"])] = {name: str(bill.get(name) or "") for name in _OF_A_BILL}
    return bills


def _bill_table(content: bytes | None, context: Context) -> Bills:
    with vote_files.without_titles_if_unread(context):
        if content:
            table = read_columns(content, "bills.csv", ["bill_id"], MOST_ROLL_CALLS, _OF_A_BILL)
            ids = map(str, table.whole_numbers("bill_id"))
            return dict(zip(ids, table.text.to_pylist(), strict=True))
    return {}


def _of_bills(ids: Iterable[object], bills: Bills) -> dict[str, list[Any]]:
    """The legislature's own address comes before LegiScan's."""
    own = [bills.get(plain_whole(str(id_)), {}) for id_ in ids]
    return {
        "bill": [bill.get("bill_number") for bill in own],
        "title": [bill.get("title") for bill in own],
        "url": [
            bill["state_link"] if bill.get("state_link", "").startswith("http") else bill.get("url")
            for bill in own
        ],
    }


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
    optional = "chamber", "yea", "nay", "bill_id", "description"
    calls = table("rollcalls.csv", ["roll_call_id", "date"], MOST_ROLL_CALLS, *optional)
    people = table("people.csv", ["people_id", *_PERSON], vote_files.MOST_VOTERS, *_REGISTERS)
    ids, rows = np.unique(calls.whole_numbers("roll_call_id"), return_index=True)
    positions = pd.Index(ids).get_indexer(pd.Index(votes.whole_numbers("roll_call_id")))
    votes.refuse("roll_call_id", pa.array(positions < 0), "is not in rollcalls.csv")
    choices = votes.whole_numbers("vote")
    votes.refuse("vote", pa.array(choices > 4), "is not one of LegiScan's codes, 1 to 4")
    yeas, nays = (calls.whole_numbers(side, blank=0)[rows] for side in ("yea", "nay"))
    bills = _bill_table(files.get("bills.csv"), context)
    _refuse_cut_short(yeas + nays, positions, choices, f"{state} {name!r}", context)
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
        labels=_of_bills(calls["bill_id"].take(rows).to_pylist(), bills)
        | {"number": ids.tolist(), "question": calls["description"].take(rows).to_pylist()}
        | {"stated_yeas": yeas.tolist(), "stated_nays": nays.tolist()},
    )


def _refuse_cut_short(
    counted: Integers, positions: Integers, choices: Integers, session: str, context: Context
) -> None:
    """Set the votes against the yeas and nays that each row of rollcalls.csv counts."""
    found = np.bincount(positions[(choices == YEA) | (choices == NAY)], minlength=len(counted))
    missing = (counted - found).clip(0)
    # A cut nearly always falls within a roll call, which is then the last. LegiScan itself may
    # leave a few voters out of every one.
    others = np.setdiff1d(np.flatnonzero(found), positions[-1:])
    is_cut = missing[positions[-1:]].max(initial=0) > missing[others].max(initial=0)
    if is_cut or missing.sum() > _MOST_MISSING * counted.sum():
        raise InputError(
            f"{context.place}: votes.csv of {session} is cut short or missing. rollcalls.csv "
            f"counts {counted.sum():,} yeas and nays, and {missing.sum():,} of them are not there. "
            "Download it again."
        )
    if missing.any():
        context.note(f"Yeas and nays that {session} counts but does not name: {missing.sum():,}.")


def _from_documents(
    state: str, name: str, files: dict[str, bytes], bills: Bills, place: str
) -> Session:
    calls: list[dict[str, Any]] = []
    votes, people = [], []
    for file, content in sorted(files.items()):
        with vote_files.laid_out_as("LegiScan", f"{place}, {file}"):
            if file.startswith("vote/"):
                call = vote_files.document(content)["roll_call"]
                cast = [(len(calls), vote["people_id"], vote["vote_id"]) for vote in call["votes"]]
                votes.append(np.array(cast, dtype=np.int64).reshape(-1, 3))
                calls.append(_of_document(call))
            elif file.startswith("people/"):
                person = vote_files.document(content)["person"]
                fields = {field: str(person.get(field) or "") for field in (*_PERSON, *_REGISTERS)}
                people.append((np.int64(person["people_id"]), fields))
    positions, voters, choices = np.concatenate(votes).T
    return Session(
        state,
        name,
        f"{place}, vote/",
        dates=pd.Series([call["date"] for call in calls], range(1, len(calls) + 1), dtype="str"),
        chambers=[call["chamber"] for call in calls],
        positions=positions,
        voters=voters,
        choices=choices,
        people=_people([voter for voter, _ in people], [fields for _, fields in people]),
        span=_span(name),
        labels=_of_bills((call["bill_id"] for call in calls), bills)
        | {name: [call[name] for call in calls] for name in calls[0]},
    )


def _of_document(call: dict[str, Any]) -> dict[str, Any]:
    return {
        "date": str(call["date"] or ""),
        "chamber": str(call.get("chamber")),
        "bill_id": call.get("bill_id"),
        "number": call.get("roll_call_id"),
        "question": call.get("desc"),
        "result": {1: "passed", 0: "failed"}.get(call.get("passed", -1)),
        "stated_yeas": int(np.int32(call.get("yea") or 0)),
        "stated_nays": int(np.int32(call.get("nay") or 0)),
    }


def _span(session: str) -> tuple[int, int] | None:
    """The years that open a name such as `2023-2024_Regular_Session`."""
    years = re.match(r"(\d{4})-(\d{4})", session)
    return (int(years[1]), int(years[2])) if years else None


def _people(voters: Iterable[Any], people: list[Mapping[str, str]]) -> pd.DataFrame:
    """`role` and `district` are left behind: they say where a person sits now, not then."""
    names, parties = [_name(one) for one in people], [party_of(one["party"]) for one in people]
    ids = [
        {ours: one[theirs] for theirs, ours in _REGISTERS.items() if one[theirs] not in ("", "0")}
        for one in people
    ]
    return roll_calls.people(
        voters, name=names, party=parties, other_ids=list(map(json.dumps, ids))
    )


def _name(person: Mapping[str, str]) -> str:
    """As in `Doe Jr., John Q. "Jack"`, where the comma shows how far the surname runs."""
    nickname = f'"{person["nickname"]}"' if person["nickname"] else ""
    family = " ".join(filter(None, (person["last_name"], person["suffix"])))
    given = " ".join(filter(None, (person["first_name"], person["middle_name"], nickname)))
    return f"{family}, {given}"


KINDS = (roll_calls.kind("legiscan", "a LegiScan dataset of roll calls", read),)
