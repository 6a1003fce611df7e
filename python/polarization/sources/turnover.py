"""How far two rosters agree, which is enough to judge a file.

The match is generous, so that another spelling never passes for turnover. It says nothing of any
one person: `people/` does that.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import pandas as pd
from rapidfuzz.distance import OSA

from polarization.common.reference import SUFFIXES
from polarization.sources import districts, election_calendar

# In the rosters of 2020-2026, replacements from May to January never brought a chamber three
# newcomers and this share. An election brought every house more, and nearly every senate.
_LEAST_NEW, _LEAST_SHARE = 3, 0.07
# A senate is small, so it takes this share to outweigh a house that has not changed.
_PLAIN_SHARE = 0.2


class Member(NamedTuple):
    id: str | None
    # The given name first, without accents, initials' stops or a suffix.
    words: tuple[str, ...]
    chamber: str
    district: str | None
    party: str | None

    @property
    def key(self) -> tuple[str, str]:
        """The first initial and the surname."""
        return (self.words[0][0], self.words[-1]) if self.words else ("", "")


def members_of(rows: pd.DataFrame) -> list[Member]:
    """From rows of `id, name, chamber, district, party`."""
    columns = (
        rows[name].to_numpy(object, na_value=None).tolist()
        for name in ("id", "name", "chamber", "district", "party")
    )
    return [
        Member(id_, _words(name or ""), *seat) for id_, name, *seat in zip(*columns, strict=True)
    ]


@cache
def _words(name: str) -> tuple[str, ...]:
    plain = re.sub(r"[^\w\s,-]", "", unicodedata.normalize("NFKD", name.casefold()))
    parts = (re.findall(r"\w+", part) for part in reversed(plain.split(",")))
    return tuple(word for part in parts for word in part if word not in SUFFIXES)


class Known:
    """The members of some rosters, to look others up among."""

    def __init__(self, members: Iterable[Member]) -> None:
        self._by: dict[object, list[Member]] = defaultdict(list)
        for member in members:
            for key in (member.id, member.key, _seat(member)):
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
        return in_seat or self._by.get(member.key, [])

    def count(self, members: Iterable[Member]) -> int:
        return sum(bool(self.like(member)) for member in members)


def _seat(member: Member) -> tuple[str, str, str]:
    return "seat", member.chamber, (member.district or "").rstrip("AB")


def _is_alike(a: Member, b: Member) -> bool:
    """One's surname, give or take a letter, is among the other's words."""
    return any(
        OSA.distance(surname, word) <= (len(surname) > 4)
        for ours, theirs in ((a, b), (b, a))
        for surname in ours.words[-1:]
        for word in theirs.words
    )


@dataclass(frozen=True)
class Turnover:
    """How many of a chamber's members were not in it in an earlier roster."""

    new: int
    members: int

    @classmethod
    def between(cls, before: pd.DataFrame, after: pd.DataFrame) -> "Turnover":
        return cls(len(after) - Known(members_of(before)).count(members_of(after)), len(after))

    @property
    def shows_election(self) -> bool:
        return self.new >= max(_LEAST_NEW, _LEAST_SHARE * self.members)


def outgoing(state: str, voted: Mapping[str, Turnover]) -> list[str]:
    """Which of one roster's chambers, each just elected, still list the members from before."""
    is_new = {chamber: turnover.shows_election for chamber, turnover in voted.items()}
    if len(voted) == 2:
        senate = voted["senate"]
        if not is_new["house"]:
            is_new["senate"] &= senate.new >= _PLAIN_SHARE * senate.members
        elif election_calendar.classes(state, "senate") > 1:
            # With so few seats up, every holder may well have won.
            is_new["senate"] = True
    return [chamber for chamber in voted if not is_new[chamber]]
