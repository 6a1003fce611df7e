"""Find one roster's members in another, which is enough to judge a file.

Who is who in the published tables is for `people/` to say, from whole careers.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from polarization.common import names
from polarization.common.names import Family, Given
from polarization.sources import districts


class Member(NamedTuple):
    """A row of a roster. One with no name is a seat that nobody holds."""

    name: str | None
    party: str | None
    chamber: str
    district: str | None
    id: str | None = None
    family_name: str | None = None
    other_names: str | None = None
    since: str | None = None
    as_of: date | None = None
    is_user_supplied: bool | None = None

    @property
    def parsed(self) -> names.Name:
        return names.parse(self.name or "", self.family_name or "")


class Known:
    """The members of some rosters, to look others up among."""

    def __init__(self, members: Iterable[Member]) -> None:
        self._by: dict[object, list[Member]] = defaultdict(list)
        for member in members:
            for key in {member.id, _seat(member), *member.parsed.surnames}:
                self._by[key].append(member)

    def like(self, member: Member) -> list[Member]:
        """Those with the same id, or else a like name in the same seat, or else the same name."""
        # A user's ids may be row numbers.
        if (member.id or "").startswith("ocd-person/") and (same := self._by.get(member.id)):
            return same
        in_seat = [
            other
            for other in self._by.get(_seat(member), ())
            if districts.agree(member.district, other.district) and _is_alike(member, other)
        ]
        namesakes = (o for key in sorted(member.parsed.surnames) for o in self._by.get(key, ()))
        return in_seat or [other for other in namesakes if _is_alike(member, other)]

    def count(self, members: Iterable[Member]) -> int:
        return sum(bool(self.like(member)) for member in members)

    def lacks(self, members: Iterable[Member]) -> list[Member]:
        return [member for member in members if member.name and not self.like(member)]


def _seat(member: Member) -> tuple[str, str]:
    return member.chamber, (member.district or "").rstrip("AB")


def _is_alike(a: Member, b: Member) -> bool:
    return a.name == b.name or (
        names.compare_family(a.parsed, b.parsed) is not Family.DIFFERENT
        and names.compare_given(a.parsed, b.parsed) is not Given.DIFFERENT
    )
