"""The record beside the report: a script for each state, with its members and all their votes.

A page that is opened from disk cannot fetch a neighbouring file, but it can load a script.
"""

import json
from pathlib import Path
from typing import Any

import duckdb
import numpy as np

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


def write_record(export: duckdb.DuckDBPyConnection, stem: Path) -> None:
    """Write `<stem>-OH.js` and so on."""
    tables = Tables(export)
    for state in sorted({state for state, _ in tables.members}):
        # As a JSON string with only ASCII in it, no title can end the script or become code.
        text = json.dumps(json.dumps(_record(tables, state), separators=(",", ":")))
        path = stem.with_name(f"{stem.name}-{state}.js")
        path.write_text(f'takeRecord("{state}", {text});\n', encoding="ascii")


def _record(tables: Tables, state: str) -> dict[str, Any]:
    careers = tables.careers(state)
    person = {career.member.person_id: number for number, career in enumerate(careers)}
    seats = tables.seats_in_record(state)
    sittings: dict[str, list[list[Any]]] = {}
    for seat in seats:
        row = [person[seat.person_id], seat.party, seat.counted_party, seat.score]
        sittings.setdefault(f"{seat.chamber} {seat.year}", []).append(row)

    calls = tables.calls_in_record(state, CALL)
    texts: dict[str | None, int] = {}
    shared = [CALL.index(name) for name in SHARED]
    numbers = {call[0]: number for number, call in enumerate(calls)}
    cast = np.full((len(calls), max(map(len, sittings.values()), default=0)), ord("-"), np.uint8)
    votes = tables.votes_in_record(state)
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
        "fingerprint": tables.build.fingerprint,
        "people": people,
        "years": {"note": years.note, "headings": years.headings},
        "sittings": sittings,
        "texts": list(texts),
        "calls": rows,
    }
