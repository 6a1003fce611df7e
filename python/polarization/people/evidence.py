"""Weigh whether someone who appears in a roster is a person whom we already know."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import product

from polarization.common import names
from polarization.common.names import Census, Family, Given, Name
from polarization.people.careers import Career
from polarization.sources import districts
from polarization.sources.publishers.rosters import COUNTED_ON

_FAMILY_POINTS = {Family.SAME: 4, Family.PART: 3, Family.SPELLING: 2, Family.DIFFERENT: 0}
_GIVEN_POINTS = {
    Given.SAME: 5,
    Given.NICKNAME: 4,
    Given.MIDDLE: 3,
    Given.SPELLING: 3,
    Given.INITIAL: 2,
    Given.UNKNOWN: 1,
    Given.DIFFERENT: 0,
}
_CALLED_ALIKE = (Given.SAME, Given.NICKNAME)
# The longer the absence, the likelier that a familiar name is a namesake's or a child's.
_LONGEST_AWAY = 30
# With a common surname, a nickname or another party: in the old seat, and in any other.
_LONGEST_AWAY_IN_SEAT, _LONGEST_AWAY_ELSEWHERE = 20, 12
_CHILD = "a suffix that the former member lacked: perhaps a child", False
_RELATIVE = "another given name: perhaps a relative", False


class Place(StrEnum):
    """Where the newly listed person sits, against where the known one last did."""

    SAME_SEAT = "same seat"
    OTHER_DISTRICT = "other district"
    OTHER_CHAMBER = "other chamber"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Evidence:
    family: Family
    given: Given
    place: Place
    # None where either party is unknown.
    same_party: bool | None
    # From the known person's last year to the roster's: 0 if both sources list them in one year.
    years_apart: int
    # Why it is a link, or why it is doubtful.
    reason: str
    is_sound: bool

    @property
    def points(self) -> float:
        """Ranks one pair against another. Whether a pair may be linked at all is `is_sound`."""
        return (
            _FAMILY_POINTS[self.family]
            + _GIVEN_POINTS[self.given]
            + 4 * (self.place is Place.SAME_SEAT)
            + 2 * bool(self.same_party)
            + 6 / (1 + self.years_apart)
        )


def weigh(listed: Career, known: Career, census: Census, use_seats: bool = True) -> Evidence | None:
    """The evidence that the two are one person, or None if nothing suggests it."""
    # The first year that both sources cover, or else the nearest two.
    apart, year, known_year = min((abs(a - b), a, b) for a, b in product(listed.seats, known.seats))
    place = place_of(listed, year, known, known_year) if use_seats else Place.UNKNOWN
    party, parties = listed.seats[year][0].party, known.parties - {None}
    same_party = party in parties if party and parties else None
    if not known.spellings:
        if not (place is Place.SAME_SEAT and apart == 0 and same_party):
            return None
        reason = "the seat alone: the release gives this member a senator's name"
        return Evidence(Family.DIFFERENT, Given.UNKNOWN, place, same_party, apart, reason, True)
    family, given, ours, theirs = _closest_spellings(listed, known)
    ours, theirs = _with_suffix(ours, listed.spellings[:1]), _with_suffix(theirs, known.spellings)
    began = listed.since >= str(known_year) > str(min(known.seats))
    took_over = began or apart > 1 or known.is_in_rosters
    pair = _Pair(family, given, place, same_party, apart, took_over, ours, theirs)
    verdict = pair.across_years(census.is_common(theirs)) if apart else pair.in_one_year()
    # A successor's start date is sometimes the predecessor's, so it counts only after a gap.
    if apart > 1 and listed.starts and not (verdict and verdict[1]):
        lead = min(known.seats) - int(min(listed.starts)[:4])
        verdict = pair.by_start_date(lead, census) or verdict
    return verdict and Evidence(family, given, place, same_party, apart, *verdict)


def weigh_double(listed: Career, known: Career, year: int, census: Census) -> Evidence | None:
    """The evidence that one year's roster lists someone twice, under a new id and their old one.

    Namesakes do sit together, so the next roster must list just one of the two, in the new seat.
    """
    evidence = weigh(listed, known, census)
    if not (evidence and evidence.is_sound and evidence.same_party and _is_alike(evidence)):
        return None
    chamber = listed.seats[year][0].chamber
    if [seat.chamber for one in (listed, known) for seat in one.seats.get(year + 1, ())] != [
        chamber
    ]:
        return None
    if year + 1 in known.seats:
        is_double = place_of(listed, year, known, year + 1) is Place.SAME_SEAT
    else:
        has_risen = evidence.place is Place.OTHER_CHAMBER and chamber == "senate"
        # If two rosters still showed the old seat after the new one was taken, it is a namesake's.
        is_late = any(
            f"{year - 2}-{COUNTED_ON}" < start < f"{year - 1}-{COUNTED_ON}"
            for start in listed.starts
        )
        is_double = evidence.place is Place.SAME_SEAT or (has_risen and not is_late)
    return replace(evidence, reason="name, listed twice in one roster") if is_double else None


def _is_alike(evidence: Evidence) -> bool:
    return evidence.family in (Family.SAME, Family.PART) and evidence.given in _CALLED_ALIKE


def place_of(listed: Career, year: int, known: Career, known_year: int) -> Place:
    seat = listed.seats[year][0]
    agreements = [
        districts.agree(seat.district, held.district)
        for held in known.seats[known_year]
        if held.chamber == seat.chamber
    ]
    if not agreements:
        return Place.OTHER_CHAMBER if known.is_dated else Place.UNKNOWN
    if any(agreements):
        return Place.SAME_SEAT
    return Place.UNKNOWN if None in agreements else Place.OTHER_DISTRICT


def _closest_spellings(listed: Career, known: Career) -> tuple[Family, Given, Name, Name]:
    found = []
    for ours, theirs in product(listed.spellings, known.spellings):
        family, given = names.compare_family(ours, theirs), names.compare_given(ours, theirs)
        found.append((family, given, ours, theirs))
        if family is Family.SAME and given is Given.SAME:
            break
    return max(found, key=lambda pair: 2 * _FAMILY_POINTS[pair[0]] + _GIVEN_POINTS[pair[1]])


def _with_suffix(name: Name, spellings: list[Name]) -> Name:
    """The closest spelling may have dropped a Jr. that another one shows."""
    suffix = name.suffix or next((other.suffix for other in spellings if other.suffix), "")
    return name if suffix == name.suffix else replace(name, suffix=suffix)


@dataclass(frozen=True)
class _Pair:
    """The rules. Each gives a reason and whether the link is sound, or None for two strangers."""

    family: Family
    given: Given
    place: Place
    same_party: bool | None
    apart: int
    # There is a sign that the roster's person did not simply sit on: a start date, years between,
    # or the known person's having had another id.
    took_over: bool
    ours: Name
    theirs: Name

    @property
    def _is_called_alike(self) -> bool:
        return self.given in _CALLED_ALIKE

    @property
    def _is_one_name(self) -> bool:
        ours, theirs = self.ours, self.theirs
        is_alike = self.given is Given.SAME or (ours.given and ours.given == theirs.given)
        return (
            bool(is_alike)
            and self.family is Family.SAME
            and not (names.contradict(ours, theirs) or self._may_be_child)
        )

    @property
    def _is_in_seat(self) -> bool:
        return self.place is Place.SAME_SEAT and self.same_party is not False

    @property
    def _may_be_child(self) -> bool:
        return self.took_over and self.ours.suffix not in ("", "sr") and not self.theirs.suffix

    def in_one_year(self) -> tuple[str, bool] | None:
        """Two sources that cover the same year list nearly the same people."""
        in_seat, took_over = self._is_in_seat, self.took_over
        if self.family is Family.DIFFERENT:
            is_renamed = in_seat and self._is_called_alike and not took_over
            return ("given name and seat", True) if is_renamed else None
        if in_seat and took_over and not self._is_called_alike:
            return _RELATIVE
        if self.given is Given.DIFFERENT:
            # The release often has a legal name where a roster has an unrelated nickname.
            return ("surname and seat", True) if in_seat else None
        if names.contradict(self.ours, self.theirs) and (took_over or not in_seat):
            return "suffixes or middle names differ", False
        if self._may_be_child:
            return _CHILD
        if self.place is Place.SAME_SEAT:
            return "name and seat", True
        if self.family is Family.SAME and self.given is Given.SAME:
            return "name", True
        is_close = self._is_called_alike or self.family is Family.SAME
        if is_close and self.same_party is not False:
            return "name and party", True
        return ("a similar name in another party", False) if is_close else None

    def across_years(self, is_common: bool) -> tuple[str, bool] | None:
        """Most who appear in a roster are new, so a return needs a name that leaves no doubt."""
        in_seat = self._is_in_seat
        if self.family is Family.DIFFERENT:
            return None
        # Whoever has one name and one seat from year to year sat on, if in another party.
        if self.apart == 1 and self.place is Place.SAME_SEAT and self._is_one_name:
            return "name", True
        if not self._is_called_alike:
            if self.family is Family.SAME and (in_seat or self.given is Given.MIDDLE):
                return _RELATIVE
            return None
        if names.contradict(self.ours, self.theirs):
            return "suffixes or middle names differ", False
        if self._may_be_child:
            return _CHILD
        if self.same_party is False and (is_common or self.given is not Given.SAME):
            return "a similar name in another party", False
        is_compound = self.family is Family.PART and self.given is Given.SAME
        if not (self.family is Family.SAME or is_compound or in_seat):
            return "a similar surname in another seat", False
        longest = _LONGEST_AWAY
        if is_common or self.given is not Given.SAME or self.same_party is False:
            longest = _LONGEST_AWAY_IN_SEAT if in_seat else _LONGEST_AWAY_ELSEWHERE
        if self.apart > longest:
            return "away too long to rule out a namesake", False
        return ("name" if self.apart == 1 else "name, after years away"), True

    def by_start_date(self, lead: int, census: Census) -> tuple[str, bool] | None:
        """A roster says that its person first sat `lead` years before the known one did."""
        if lead < -1 or names.contradict(self.ours, self.theirs):
            return None
        if self.family is Family.SAME and self._is_called_alike:
            return "name and start date", True
        # Half a name needs the very year, and the party.
        if lead > 1 or not self.same_party:
            return None
        if self.family is Family.SAME and not census.is_common(self.theirs):
            return "surname and start date", True
        if self.given is Given.SAME and census.rare_given(self.theirs):
            return "rare given name and start date", True
        return None
