"""Link the people in rosters to those in a member release, and to each other, one to one."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA
from scipy.optimize import linear_sum_assignment

from polarization.common.names import Census
from polarization.people.careers import Career
from polarization.people.evidence import Evidence, weigh, weigh_double

# A link must beat every other reading by this many points.
_MARGIN = 1.0


@dataclass(frozen=True)
class Link:
    """What became of one roster's person: `known` is their match, or the nearest miss."""

    listed: Career
    known: Career | None = None
    evidence: Evidence | None = None
    is_linked: bool = False
    is_overruled: bool = False


class State:
    """The people known in one state, who grow in number as each year's roster is linked."""

    def __init__(self, released: list[Career], census: Census, use_seats: bool = True):
        self._census, self._use_seats = census, use_seats
        self._by_record = {record: career for career in released for record in career.records}
        self._by_key: dict[str, dict[Career, None]] = defaultdict(dict)
        self._by_seat: dict[tuple[int, str | None, str], list[Career]] = defaultdict(list)
        # The years in which a roster already lists each person. Nobody is listed twice in one.
        self._listed: dict[Career, set[int]] = defaultdict(set)
        # Each person with all that the rosters have added to what the release says.
        self._whole: dict[Career, Career] = {}
        for career in released:
            self._index(career, career)
            for year, seats in career.seats.items():
                for seat in seats:
                    self._by_seat[year, seat.chamber, _number(seat.district)].append(career)

    def link(self, listed: list[Career], overrules: Mapping[str, str | None]) -> list[Link]:
        """Link each roster's people.

        `overrules` maps a roster id to an st_id, or to None. Of two that clash, the first holds.
        """
        links, left = [], []
        turn = {roster_id: n for n, roster_id in enumerate(overrules)}
        for career in sorted(listed, key=lambda career: turn.get(career.id, 0)):
            if career.id in overrules and (link := self._overrule(career, overrules[career.id])):
                links.append(self._record(link))
            else:
                left.append(career)
        left.sort(key=lambda career: (min(career.seats), career.id))
        for _, arrivals in groupby(left, key=lambda career: min(career.seats)):
            links += map(self._record, self._match(list(arrivals)))
        for n in range(len(links)):
            if found := self._look_again(links[n]):
                links[n] = found
                links = [
                    replace(link, known=found.known) if link.known is found.listed else link
                    for link in links
                ]
        return links

    def _look_again(self, link: Link) -> Link | None:
        """Link a seeming newcomer whom later rosters explain: by a fuller name, or as a double."""
        if link.is_linked or link.is_overruled:
            return None
        career, whole = link.listed, self._whole[link.listed]
        year, found = min(career.seats), {}
        for person in {p: None for key in sorted(self._keys(whole)) for p in self._by_key[key]}:
            known, evidence = self._whole.get(person), None
            if person is career or known is None or min(known.seats) >= year:
                continue
            shared = self._listed[person] & self._listed[career]
            if shared == {year}:
                evidence = weigh_double(whole, known, year, self._census)
            elif not shared and whole.spellings != career.spellings:
                evidence = weigh(whole, known, self._census, self._use_seats)
            if evidence and evidence.is_sound:
                found[person] = evidence
        if len(found) != 1:
            return None
        [(person, evidence)] = found.items()
        self._listed[person] |= self._listed[career]
        self._index(person, self._whole.pop(career))
        return Link(career, person, evidence, is_linked=True)

    def _overrule(self, career: Career, record: str | None) -> Link | None:
        """None for an overrule that cannot hold: its member is unknown, or already taken."""
        if record is None:
            return Link(career, is_overruled=True)
        known = self._by_record.get(record)
        if known is None or not self._listed[known].isdisjoint(career.seats):
            return None
        return Link(career, known, weigh(career, known, self._census), True, is_overruled=True)

    def _record(self, link: Link) -> Link:
        person = link.known if link.known and link.is_linked else link.listed
        self._listed[person].update(link.listed.seats)
        self._index(person, link.listed)
        return link

    def _index(self, person: Career, source: Career) -> None:
        if source is person:
            self._whole[person] = person
        else:
            known = self._whole[person]
            whole = replace(known, spellings=[*known.spellings], seats={**known.seats}, records=[])
            whole.absorb(source)
            self._whole[person] = whole
        for key in self._keys(source):
            self._by_key[key][person] = None

    def _keys(self, career: Career) -> set[str]:
        """Words to look someone up by. A rare first name outlasts a change of surname."""
        rare = {
            f"first name {given}"
            for given in map(self._census.rare_given, career.spellings)
            if given
        }
        return rare.union(*(name.keys for name in career.spellings))

    def _slips(self, arrivals: list[Career]) -> dict[str, set[str]]:
        """For each of these people's surnames, the known ones within a letter of it."""
        surnames = list({name.surname for career in arrivals for name in career.spellings})
        keys = list(self._by_key)
        distances = process.cdist(surnames, keys, scorer=OSA.distance, score_cutoff=1)
        slips = defaultdict(set)
        for row, column in np.argwhere(distances <= 1).tolist():
            slips[surnames[row]].add(keys[column])
        return slips

    def _candidates(self, career: Career, slips: dict[str, set[str]]) -> list[Career]:
        """Whoever has a similar surname or held the seat that year, and is not yet listed."""
        ours = self._keys(career).union(*(slips[name.surname] for name in career.spellings))
        found = [person for key in sorted(ours) for person in self._by_key.get(key, ())]
        for year, seats in career.seats.items():
            found += self._by_seat.get((year, seats[0].chamber, _number(seats[0].district)), ())
        return [p for p in dict.fromkeys(found) if self._listed[p].isdisjoint(career.seats)]

    def _match(self, arrivals: list[Career]) -> list[Link]:
        slips = self._slips(arrivals)
        pairs = {
            career: {
                person: evidence
                for person in self._candidates(career, slips)
                if (evidence := weigh(career, self._whole[person], self._census, self._use_seats))
            }
            for career in arrivals
        }
        chosen = _assign(pairs)
        links = []
        for career, found in pairs.items():
            if not found:
                links.append(Link(career))
                continue
            person = chosen.get(career) or max(found, key=lambda person: found[person].points)
            evidence = found[person]
            if career not in chosen and evidence.is_sound:
                evidence = replace(evidence, reason="another person fits as well", is_sound=False)
            links.append(Link(career, person, evidence, career in chosen))
        return links


def _assign(pairs: dict[Career, dict[Career, Evidence]]) -> dict[Career, Career]:
    """The best one-to-one matching of the sound pairs, less each link that has a close rival."""
    sound = [
        (career, person, evidence.points)
        for career, found in pairs.items()
        for person, evidence in found.items()
        if evidence.is_sound
    ]
    listed = {career: i for i, career in enumerate(dict.fromkeys(pair[0] for pair in sound))}
    known = {person: j for j, person in enumerate(dict.fromkeys(pair[1] for pair in sound))}
    points = np.zeros((len(listed), len(known)))
    for career, person, value in sound:
        points[listed[career], known[person]] = value
    rows, columns = linear_sum_assignment(points, maximize=True)
    careers, people, chosen = list(listed), list(known), {}
    for row, column in zip(rows, columns, strict=True):
        if not (value := points[row, column]):
            continue
        if np.count_nonzero(points[row]) + np.count_nonzero(points[:, column]) > 2:
            # How much worse the whole matching is without this link.
            points[row, column] = 0
            without = points[linear_sum_assignment(points, maximize=True)].sum()
            points[row, column] = value
            if points[rows, columns].sum() - without < _MARGIN:
                continue
        chosen[careers[row]] = people[column]
    return chosen


def _number(district: str | None) -> str:
    """A district without its seat's letter, which not every source gives."""
    return (district or "").rstrip("AB")


def person_id(state: str, person: Career) -> str:
    """`OH-123` for a release's st_id 123, and a digest of the roster's id for anyone else."""
    if person.records:
        return f"{state}-{person.id}"
    listing = f"{person.id} {min(person.seats)}"
    return f"{state}-n{hashlib.sha256(listing.encode()).hexdigest()[:10]}"
