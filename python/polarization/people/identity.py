"""Say who is who in every member release and roster, as tables."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import Any

import pandas as pd
import pyarrow as pa

from polarization.common.frames import stack
from polarization.common.names import Census, parse, printable
from polarization.notices import warn
from polarization.people import careers
from polarization.people.careers import Career
from polarization.people.evidence import Place, place_of
from polarization.people.linking import Link, State, person_id
from polarization.sources.publishers.rosters import ALIAS_SEPARATOR

_TEXT, _WHOLE, _FLAG = pa.string(), pa.int32(), pa.bool_()
_PLACE = {"member_release": _TEXT, "state": _TEXT}
_PARTS = ("surname", "given")
_SCHEMAS = {
    # Each row of a release, and the person whose it is.
    "records": _PLACE | {"record_id": _TEXT, "person_id": _TEXT, "name": _TEXT},
    # Each person of the rosters, the person who they prove to be, and why.
    "links": _PLACE
    | {"roster_id": _TEXT, "roster_name": _TEXT, "first_year": _WHOLE, "last_year": _WHOLE}
    | dict.fromkeys(("person_id", "status", "reason", "match_id", "match_name"), _TEXT)
    | dict.fromkeys(("surname_match", "given_name_match", "seat_match"), _TEXT)
    | {"is_same_party": _FLAG, "years_apart": _WHOLE}
    # Every name that the person has gone by, joined by ALIAS_SEPARATOR.
    | {"spellings": _TEXT},
    # Each member of a roster whose year the release covers too, linked with and without seats.
    "trials": _PLACE
    | {"year": _WHOLE}
    | dict.fromkeys(("is_linked", "is_linked_without_seats", "does_seat_agree"), _FLAG),
}


def count_names(people: pd.DataFrame) -> pd.DataFrame:
    """A `Census` of each release as rows, from rows of `member_release` and `name`."""
    counts: Counter[tuple[str, str, str]] = Counter()
    for release, text in people[["member_release", "name"]].fillna("").to_numpy():
        name = parse(printable(text))
        words = name.surname, "".join(name.given[:1])
        counts.update((release, *each) for each in zip(_PARTS, words, strict=True))
    types = {"member_release": "str", "part": "str", "name": "str", "people": int}
    rows = [(*key, count) for key, count in counts.items()]
    return stack([pd.DataFrame(rows, columns=list(types))], types)


def identify(
    members: pd.DataFrame, rosters: pd.DataFrame, overrules: pd.DataFrame, names: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Link each release's members to its rosters. No input holds a score.

    `names` is `count_names` of the whole nation, which is all that ties one state to another.
    """
    rows: dict[str, list[dict[str, Any]]] = {name: [] for name in _SCHEMAS}
    for release in sorted({*members.member_release.unique(), *rosters.member_release.unique()}):
        released = {
            str(state): careers.of_release(group)
            for state, group in members[members.member_release == release].groupby("state")
        }
        listed = {
            str(state): careers.of_rosters(group)
            for state, group in rosters[rosters.member_release == release].groupby("state")
        }
        own = names.loc[names.member_release == release, ["part", "name", "people"]].to_numpy()
        census = Census(*(dict(own[own[:, 0] == part, 1:].tolist()) for part in _PARTS))
        ruled = overrules[overrules.member_release == release]
        ruled = ruled.sort_values("precedence", ascending=False).drop_duplicates("openstates_id")
        records = ruled.record_id.to_numpy(dtype=object, na_value=None)
        rulings = dict(zip(ruled.openstates_id, records, strict=True))
        for state in sorted(released | listed):
            known = released.get(state, [])
            links = State(known, census).link(listed.get(state, []), rulings)
            _warn_of_unmet(rulings, links)
            found = {
                "records": _records(state, known, links),
                "links": (_described(state, link) for link in links),
                "trials": _trials(known, links, census),
            }
            for name, part in found.items():
                rows[name] += ({"member_release": release, "state": state, **row} for row in part)
    return {
        name: pa.Table.from_pylist(rows[name], pa.schema(schema)).to_pandas(
            types_mapper=pd.ArrowDtype
        )
        for name, schema in _SCHEMAS.items()
    }


def _warn_of_unmet(rulings: Container[str], links: list[Link]) -> None:
    for link in links:
        if link.listed.id in rulings and not link.is_overruled:
            warn(
                f"data/raw/links: the correction for {link.listed.id} was left aside, because its "
                "member is missing from the release or is given to someone else in the same years. "
                "Add a file that corrects both people."
            )


def _records(state: str, known: list[Career], links: list[Link]) -> Iterator[dict[str, Any]]:
    """A roster's name is the one that people go by, and the only true one for a misnamed row."""
    in_order = sorted(links, key=lambda link: max(link.listed.seats))
    renamed = {link.known: link.listed.name for link in in_order if link.is_linked}
    for career in known:
        for record_id in career.records:
            name = renamed.get(career, career.name)
            yield {"record_id": record_id, "person_id": person_id(state, career), "name": name}


def _described(state: str, link: Link) -> dict[str, Any]:
    listed, known, evidence = link.listed, link.known, link.evidence
    spellings = listed.spellings + (known.spellings if known and link.is_linked else [])
    row: dict[str, Any] = {
        "spellings": ALIAS_SEPARATOR.join(str(name) for name in spellings if name.given),
        "roster_id": listed.id,
        "roster_name": listed.name,
        "first_year": min(listed.seats),
        "last_year": max(listed.seats),
        "person_id": person_id(state, known if known and link.is_linked else listed),
        "status": "linked" if link.is_linked else "doubtful" if known else "new",
        "reason": "no similar name",
    }
    if known:
        row |= {"match_id": person_id(state, known), "match_name": known.name}
    if evidence:
        row |= {
            "reason": evidence.reason,
            "surname_match": evidence.family,
            "given_name_match": evidence.given,
            "seat_match": evidence.place,
            "is_same_party": evidence.same_party,
            "years_apart": evidence.years_apart,
        }
    return row | ({"reason": "overruled by the user"} if link.is_overruled else {})


def _trials(known: list[Career], links: list[Link], census: Census) -> Iterator[dict[str, Any]]:
    """Link the last roster that the release covers again, blind to chambers and districts.

    A false link would seldom land on the right seat, so the seats then measure how many there are.
    """
    covered = {year for career in known if career.is_dated for year in career.seats}
    shared = covered.intersection(year for link in links for year in link.listed.seats)
    if not shared:
        return
    year = max(shared)
    is_linked = {
        link.listed: link.is_linked and bool(link.known and link.known.records)
        for link in links
        if year in link.listed.seats
    }
    for blind in State(known, census, use_seats=False).link(list(is_linked), {}):
        person = blind.known if blind.is_linked else None
        yield {
            "year": year,
            "is_linked": is_linked[blind.listed],
            "is_linked_without_seats": blind.is_linked,
            "does_seat_agree": person and _holds_seat(blind.listed, person, year),
        }


def _holds_seat(listed: Career, known: Career, year: int) -> bool | None:
    """Against the release's seat in that year or, as a roster can be stale, the nearest to it."""
    place = place_of(listed, year, known, min(known.seats, key=lambda other: abs(other - year)))
    return None if place is Place.UNKNOWN else place is Place.SAME_SEAT
