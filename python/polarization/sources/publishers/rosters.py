"""Open States' archives of the people who sit in each legislature: a YAML file for each."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import yaml

from polarization.common.errors import InputError
from polarization.common.reference import seed
from polarization.sources import archives, chambers, districts
from polarization.sources.kind import Kind, Reading
from polarization.sources.tabular import cells, places
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import slug

ROSTERS = pa.schema(
    {"state": pa.string(), "year": pa.int32()}
    | dict.fromkeys(("chamber", "district", "id", "name", "family_name", "party"), pa.string())
    # Joined by ALIAS_SEPARATOR.
    | {"other_names": pa.string()}
    # The earliest date on which any of the person's roles begins, as the source writes it.
    | {"since": pa.string()}
    # The day that the roster shows, if that is known.
    | {"as_of": pa.date32()}
)
ALIAS_SEPARATOR = "|"
_USED = r"data/([a-z]{2})/(?:legislature|people)/[^/]+\.yml"
# It may be packed inside other folders. Someone who has left since 1 May is in `retired/`.
_PERSON = re.compile(r"(?:.*/)?data/([a-z]{2})/(legislature|people|retired)/[^/]+\.yml")
# The whole repository inflates to about 52 MB, and a person's file to a few KB.
_LIMITS = archives.Limits(inflated_bytes=300 * 10**6, files=100_000, file_bytes=100_000)
# Only these keys are parsed. The rest are contact details and links, and most of the text.
_KEPT = re.compile(
    rb"^(?:id|name|given_name|family_name|other_names|party|roles):.*\n?(?:[\s#-].*\n?)*",
    re.MULTILINE,
)
_DATE = re.compile(r"(\d{4}(?:-\d\d){0,2})(?:[T ].*)?|null|~|")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CHAMBERS = {"lower": "house", "upper": "senate", "legislature": "senate"}
# Nearly every legislature has sat by then, and no winner of the next election has taken a seat.
COUNTED_ON = "05-01"


def read(path: Path, context: Context) -> pd.DataFrame | None:
    if not (archives.is_tar_gz(path) or archives.is_zip(path)):
        return None
    if not any(map(_PERSON.fullmatch, archives.paths(path, context.place))):
        return None
    year, states = _year(context), set(seed("states").state)
    rows: list[dict[str, Any]] = []
    # A pin's hash does not cover `retired/`, so no result may depend on what lies there.
    for inner, content in archives.files(path, context.place, _PERSON.pattern, _LIMITS):
        state, is_retired = (
            _PERSON.sub(r"\1", inner).upper(),
            _PERSON.sub(r"\2", inner) == "retired",
        )
        if state in states and not (is_retired and context.pinned_in):
            rows.extend(_seats(content, state, year, f"{context.place}, {inner}", is_retired))
    if not rows:
        raise InputError(
            f"{context.place}: nobody in it sits in a state legislature on 1 May {year}. "
            "Check the year."
        )
    members = chambers.checked_roster(pd.DataFrame(rows), context)
    members["as_of"] = date.fromisoformat(f"{year}-{COUNTED_ON}")
    return members


def content_hash(path: Path, name: str) -> str:
    return archives.content_sha256(path, name, _USED, _LIMITS)


def _year(context: Context) -> int:
    years = {context.stated.year} if context.stated.year else cells.years_in(context.name)
    if len(years) != 1:
        raise InputError(
            f"{context.place}: this is an archive of rosters, but its name gives no one year. "
            "Give the year with --year."
        )
    return years.pop()


def _seats(
    content: bytes, state: str, year: int, place: str, is_retired: bool
) -> Iterator[dict[str, Any]]:
    """The seat that one file's person holds on the day, if any."""
    day = f"{year}-{COUNTED_ON}"
    try:
        person = _parse(content)
        held = [
            role
            for role in (person.get("roles", ()) if is_retired else person["roles"])
            if slug(role["type"]) in _CHAMBERS
        ]
        # A former member's role with no end says nothing of when they sat.
        dated = [role for role in held if not is_retired or _date(role, "end_date")]
        if not (roles := [role for role in dated if _covers(role, day)]):
            return
        role = max(roles, key=lambda role: _date(role, "start_date"))
        parties = [party["name"] for party in person.get("party") or () if _covers(party, day)]
        aliases = [other["name"] for other in person.get("other_names") or ()]
        aliases.append(f"{person.get('given_name', '')} {person.get('family_name', '')}".strip())
        yield {
            "state": state,
            "year": year,
            "chamber": _CHAMBERS[slug(role["type"])],
            "district": districts.normalize(state, role.get("district", "")),
            "id": person["id"].strip(),
            "name": person["name"].strip(),
            "family_name": person.get("family_name", "").strip() or None,
            "party": chambers.party_of("/".join(parties)),
            "since": min(filter(None, (_date(r, "start_date") for r in held)), default=None),
            "other_names": ALIAS_SEPARATOR.join(aliases) or None,
        }
    except (yaml.YAMLError, KeyError, ValueError, TypeError, AttributeError) as error:
        causes = {KeyError: f"it has no {error}", ValueError: str(error)}
        cause = causes.get(type(error), "its YAML is malformed")
        raise InputError(
            f"{place}: this is not a person as Open States writes one ({cause}). "
            "Download the archive again."
        ) from error


def _parse(content: bytes) -> Any:
    # An alias may point into a part that would be left out.
    kept = content if b": *" in content else b"".join(_KEPT.findall(content.removeprefix(BOM_UTF8)))
    return yaml.load(kept, _LOADER)


def _covers(span: dict[str, str], day: str) -> bool:
    """A date may be a year or a month alone, and a missing one is open."""
    end = _date(span, "end_date")
    return _date(span, "start_date") <= day and day[: len(end)] <= end


def _date(span: dict[str, str], key: str) -> str:
    written = span.get(key, "")
    if not (match := _DATE.fullmatch(written)):
        raise ValueError(f"the date {written!r} is not written as YYYY-MM-DD")
    return match[1] or ""


def rows_of(reading: Reading) -> pd.DataFrame:
    """The people in any kind of roster."""
    rows: pd.DataFrame = reading.tables["rosters"].to_pandas()
    return rows


def summarize(reading: Reading) -> list[str]:
    rows = rows_of(reading).dropna(subset="name")
    years = ", ".join(map(str, sorted(rows.year.unique())))
    day = " on 1 May" if reading.kind.read_path else ""
    return [f"Year: {years}. States: {places.named(rows.state)}. Members{day}: {len(rows):,}."]


KINDS = (
    Kind(
        "roster_archive",
        "an Open States archive of sitting members",
        "rosters",
        {"rosters": ROSTERS},
        read_path=read,
        summary=summarize,
        content_hash=content_hash,
    ),
)
