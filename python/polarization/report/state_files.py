"""The record beside the report: a script for each state, with its members and all their votes.

A page that is opened from disk cannot fetch a neighbouring file, but it can load a script.
"""

import json
from pathlib import Path
from typing import Any

import duckdb
import numpy as np

from polarization.common.keys import key_for
from polarization.common.parallel import in_parallel
from polarization.common.paths import DATABASE
from polarization.export.draft import Draft
from polarization.report.profile import write_profile
from polarization.report.tables import Tables

CALL = (
    *("roll_call_id", "chamber", "year", "voted_on", "session", "bill", "title", "question"),
    *("result", "url", "yeas", "nays", "is_sources_tally", "linked_yeas", "linked_nays"),
    *("democratic_yeas", "democratic_nays", "republican_yeas", "republican_nays"),
    *("why_not_counted", "publisher"),
)
# These repeat so often that each text is stored once, and a roll call gives its place.
SHARED = ("session", "title", "question", "url", "publisher")
# The tables whose rows of a state go into its file.
_READ = (
    *("chamber_voting", "key_votes", "legislator_scores", "legislator_voting", "member_votes"),
    "roll_calls",
)


def state_keys(draft: Draft) -> dict[str, str]:
    """For each state with members, the key of all that its file is made from."""
    contents = [draft.content(table) for table in _READ]
    with draft.open() as export:
        tables = Tables(export)
        return {
            state: key_for(
                __name__,
                tables.is_sample,
                [name for (own, _), name in tables.names.items() if own == state],
                [content.part(state) for content in contents],
            )
            for state in draft.content("legislator_scores").states
        }


def write_state_files(draft: Draft, keys: dict[str, str]) -> None:
    """Write `record-OH.js` and so on."""
    due = [item for item in keys.items() if not draft.keeps(_name(item[0]), item[1])]
    in_parallel("Writing the states' votes", write_state_file, due, draft.folder)


def _name(state: str) -> str:
    return f"record-{state}.js"


def write_state_file(task: tuple[str, str], folder: Path) -> None:
    """For a state and its key, from the database in the same folder."""
    state, key = task
    with duckdb.connect(folder / DATABASE, read_only=True) as export:
        record = {"key": key, **_record(Tables(export), state)}
    # As a JSON string with only ASCII in it, no title can end the script or become code.
    text = json.dumps(json.dumps(record, separators=(",", ":"), check_circular=False))
    (folder / _name(state)).write_text(f'takeRecord("{state}", {text});\n', encoding="ascii")


def _record(tables: Tables, state: str) -> dict[str, Any]:
    careers = tables.careers(state)
    person = {career.member.person_id: number for number, career in enumerate(careers)}
    seats, votes = tables.seats_and_votes(state)
    sittings: dict[str, list[list[Any]]] = {}
    for seat in seats:
        held = [person[seat.person_id], seat.party, seat.counted_party, seat.score]
        sittings.setdefault(f"{seat.chamber} {seat.year}", []).append(held)

    calls = tables.calls_in_record(state, CALL)
    texts: dict[str | None, int] = {}
    shared = [CALL.index(name) for name in SHARED]
    numbers = {call[0]: number for number, call in enumerate(calls)}
    cast = np.full((len(calls), max(map(len, sittings.values()), default=0)), ord("-"), np.uint8)
    cast[votes["call"], votes["seat"]] = np.where(votes["is_yea"], ord("Y"), ord("N"))
    rows = []
    for call, line in zip(calls, cast, strict=True):
        row = [*call, line.tobytes().decode().rstrip("-")]
        for at in shared:
            row[at] = texts.setdefault(row[at], len(texts))
        rows.append(row)

    key_votes: dict[int, list[list[Any]]] = {}
    for key in tables.key_votes(state):
        facts = key.term_first_year, key.vote, key.party_with_them, key.party_against_them
        key_votes.setdefault(person[key.person_id], []).append([numbers[key.roll_call_id], *facts])
    people = []
    for number, career in enumerate(careers):
        member, profile = career.member, write_profile(tables, career)
        people.append(
            {
                "id": member.slug,
                "name": member.name,
                "chamber": member.chamber,
                "year": member.year,
                "is_sitting": member.is_sitting,
                "paragraphs": profile.paragraphs,
                "cautions": profile.cautions,
                "years": profile.years.rows,
                "key_votes": key_votes.get(number, []),
            }
        )
    years = write_profile(tables, careers[0]).years
    return {
        "people": people,
        "years": {"note": years.note, "headings": years.headings},
        "sittings": sittings,
        "texts": list(texts),
        "calls": rows,
    }
