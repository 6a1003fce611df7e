"""What the page's script draws from. Every sentence in it is made in Python."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from typing import Any

from polarization.common.names import surname_as_written
from polarization.report import roll_calls, search, state_files
from polarization.report.brief import write_brief, write_year
from polarization.report.charts import RAMP
from polarization.report.member_rows import Member
from polarization.report.nation import Nation
from polarization.report.profile import PLACES, SURNAME, standing
from polarization.report.rows import Figure, Ranking, Row, State
from polarization.report.tables import Tables
from polarization.report.who import describe_members
from polarization.report.words import STORED_DIGITS

_POINT = ("year", "value", "status", "lower_80", "upper_80", "lower_95", "upper_95")
_MEMBER = ("name", "party", "district", "current_score", "current_sd", "basis", "slug")
_DOWNLOADED = (
    *_POINT,
    *("revision_sd", "has_seat_counts", "std_error", "evidence", "share_scored"),
    *("as_of", "carried_offset"),
)
_RANKED = (
    *("rank", "rank_lower_80", "rank_upper_80"),
    *("change_10y", "change_10y_lower_80", "change_10y_upper_80"),
)
_NUMBER = re.compile(rf"(\N{{MINUS SIGN}}?\d+(?:\.\d+)?(?:st|nd|rd|th)?|{'|'.join(PLACES)})")


def script_data(tables: Tables, nation: Nation) -> dict[str, Any]:
    wordings: dict[tuple[str, ...], int] = {}

    def packed(text: str) -> str:
        """Thousands of sentences differ only in their numbers, so each wording is stored once."""
        parts = _NUMBER.split(text)
        return " ".join([str(wordings.setdefault(tuple(parts[::2]), len(wordings))), *parts[1::2]])

    def point(row: Figure, ranking: Figure | Ranking) -> list[Any]:
        return [
            *_cells(row, _DOWNLOADED),
            *_cells(ranking, _RANKED),
            packed(write_year(tables, row)),
            [[each.kind, each.label, packed(each.caution)] for each in tables.cautions(row)],
        ]

    def member_row(member: Member) -> list[Any]:
        surname = surname_as_written(member.name or "") if member.basis == "published" else ""
        said = packed(standing(tables, member)), packed(member.caution) if member.caution else ""
        return [*_cells(member, _MEMBER), *said, surname]

    everyone = [member.name or "" for members in tables.members.values() for member in members]
    build = tables.build
    national: dict[str, Sequence[Row]] = {**nation.medians, **nation.parties}
    return {
        "is_sample": tables.is_sample,
        "dataset": build.dataset,
        "release": build.nowcast_release,
        "fingerprint": build.fingerprint,
        "surname_mark": SURNAME,
        "not_counted": roll_calls.NOT_COUNTED,
        "overfull": roll_calls.OVERFULL,
        "key_votes_note": roll_calls.KEY_VOTES,
        "ramp": RAMP,
        "states": [
            _cells(row, ("state", "state_name", "map_row", "map_column"))
            for row in sorted(tables.where(State), key=lambda row: row.state_name)
        ],
        "columns": {
            "point": _POINT,
            "member": (*_MEMBER[:-1], "id", "standing", "caution", "surname"),
            "call": (*state_files.CALL, "votes"),
            "shared": state_files.SHARED,
            "downloaded": _DOWNLOADED,
            "ranked": _RANKED,
            "series": (*_DOWNLOADED, *_RANKED, "note", "cautions"),
        },
        "series": {
            " ".join(key): {
                "title": tables.names[key[:2]],
                "brief": asdict(write_brief(tables, *key)),
                "lead": point(tables.lead(*key), tables.rankings[key]),
                "rows": [point(row, row) for row in years.values()],
            }
            for key, years in tables.series.items()
        },
        "positions": {
            " ".join(key): [_cells(row, ("year", "median", *_POINT[2:])) for row in years.values()]
            for key, years in tables.positions.items()
        },
        "members": {
            " ".join(key): {
                "year": members[0].year,
                **asdict(describe_members(tables, *key)),
                "rows": list(map(member_row, members)),
            }
            for key, members in tables.members.items()
        },
        "nation": {name: [_cells(row, _POINT) for row in rows] for name, rows in national.items()},
        "titles": search.TITLES,
        "other_names": search.other_names(everyone),
        "wordings": list(wordings),
    }


def _cells(row: Row, columns: tuple[str, ...]) -> list[Any]:
    values = (getattr(row, column) for column in columns)
    return [
        round(v, STORED_DIGITS) if isinstance(v, float) else str(v) if isinstance(v, date) else v
        for v in values
    ]
