"""Link the voters of roll calls to members by name, where Open States' id has not done it.

A doubtful link is no link: a voter whom two members fit equally well stays unlinked.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import dataclass
from functools import cache

import pandas as pd

from polarization.people.names import (
    Family,
    Given,
    Name,
    compare_family,
    compare_given,
    contradict,
    parse,
)

_CHAMBER = ["member_release", "state", "chamber"]
# What clerks write around a name: "Speaker Doe", "DOE of Bangor", "Doe(C)".
_TRIMMINGS = re.compile(
    r"(?i)^((mr|madam)\.? )?(speaker|president|senator|representative) | of .*|\(c\)"
)
_INITIALS_LAST = re.compile(r"^([^,]{3,}) ([A-Z]\.?|[A-Z]\.[A-Z]\.)$")
_FAMILY_COST = {Family.SAME: 0, Family.PART: 2, Family.SPELLING: 3}
_GIVEN_COST = {Given.SAME: 0, Given.NICKNAME: 1, Given.MIDDLE: 2, Given.SPELLING: 2}
_GIVEN_COST |= {Given.INITIAL: 2, Given.UNKNOWN: 3}


@dataclass(frozen=True, eq=False)
class _Member:
    member_id: str
    person_id: str
    name: Name
    party: str
    openstates_id: str


@dataclass
class _Voter:
    name: Name
    party: str
    openstates_id: str
    votes: int
    member_id: str
    linked_by: str


def link_voters(voters: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """`voters`, with `member_id` filled in where a name settles it, and `linked_by` saying how.

    `party` becomes the member's, since a publisher's can lag a change of party.
    """
    text = ["name", "party", "openstates_id", "member_id"]
    voters = voters.astype(dict.fromkeys([*_CHAMBER, "publisher", *text], "str"))
    voters = voters.sort_values([*_CHAMBER, "year", "publisher", "voter"], ignore_index=True)
    everyone = [
        _Voter(_voter_name(name), party, id_, votes, member_id, "id" if member_id else "")
        for votes, (name, party, id_, member_id) in zip(
            voters.votes, voters[text].astype(object).fillna("").to_numpy(), strict=True
        )
    ]
    members = members[members.year >= voters.year.min() - 1]
    chambers = _Chambers(members)
    sittings = voters.groupby([*_CHAMBER, "year", "roll_calls", "publisher"]).indices
    for (*chamber, year, roll_calls, _), rows in sittings.items():
        sitting = _Sitting([everyone[row] for row in rows], roll_calls)
        if sitting.unlinked():
            sitting.by_name(seated := chambers.sitting(chamber, year), "name")
        if sitting.unlinked():
            # A roster is one day's. It misses those who left before that day or came after it.
            nearby = chambers.sitting(chamber, year - 1) + chambers.sitting(chamber, year + 1)
            sitting.among_nearby(seated, nearby)
            sitting.by_elimination(seated)
    linked = voters.drop(columns="party").assign(
        member_id=pd.array([voter.member_id or None for voter in everyone], dtype="str"),
        linked_by=pd.array([voter.linked_by or None for voter in everyone], dtype="str"),
    )
    parties = members[["member_release", "member_id", "party"]].drop_duplicates()
    return linked.merge(parties.astype("str"), how="left")


class _Chambers:
    def __init__(self, members: pd.DataFrame) -> None:
        self._rows = members.groupby([*_CHAMBER, "year"]).indices
        fields = ["member_id", "person_id", "name", "party", "openstates_id"]
        self._members = members[fields].astype(object).fillna("").to_numpy()

    def sitting(self, chamber: list[str], year: int) -> list[_Member]:
        return [
            _Member(member_id, person_id, parse(name), party, id_)
            for member_id, person_id, name, party, id_ in self._members[
                self._rows.get((*chamber, year), [])
            ]
        ]


class _Sitting:
    """One publisher's voters in a chamber and year."""

    def __init__(self, voters: list[_Voter], roll_calls: int) -> None:
        self.voters, self.roll_calls = voters, roll_calls
        self.taken: Counter[str] = Counter()
        for voter in voters:
            self.taken[voter.member_id] += voter.votes
        self.has_id = {voter.member_id for voter in voters}

    def unlinked(self) -> list[_Voter]:
        return [voter for voter in self.voters if not voter.member_id]

    def among_nearby(self, seated: list[_Member], nearby: list[_Member]) -> None:
        people = {member.person_id for member in seated}
        others = list({m.member_id: m for m in nearby if m.person_id not in people}.values())
        for voter in self.unlinked():
            if voter.openstates_id:
                fitting = [m for m in others if m.openstates_id == voter.openstates_id]
                self._take(voter, fitting, "id, in a neighbouring year")
        # A bare surname that fits two sitting members must not pass to a third.
        names = {key for member in seated for key in member.name.family}
        self.by_name(others, "name, in a neighbouring year", only_in_full=names)

    def by_name(
        self, members: list[_Member], how: str, only_in_full: Set[str] = frozenset()
    ) -> None:
        by_key = defaultdict(list)
        for member in members:
            for key in _keys(member.name):
                by_key[key].append(member)
        fits: list[tuple[int, int, int, _Voter, dict[_Member, int]]] = []
        for voter in self.unlinked():
            if voter.name.given or only_in_full.isdisjoint(voter.name.family):
                near = {member for key in _keys(voter.name) for member in by_key[key]}
                costs = {m: cost for m in near if (cost := _cost(voter.name, m.name)) is not None}
                if costs:
                    fits.append((min(costs.values()), -voter.votes, len(fits), voter, costs))
        # The surest go first, so that "Smith" is left with the Smith whom "Smith, A." is not.
        for *_, voter, costs in sorted(fits):
            free = {member: cost for member, cost in costs.items() if self._is_free(member, voter)}
            least = min(costs.values())
            self._take(voter, [member for member, cost in free.items() if cost == least], how)

    def by_elimination(self, seated: list[_Member]) -> None:
        """The one voter and the one member left with a surname, whatever each is called."""
        left = Counter(voter.name.surname for voter in self.unlinked())
        for voter in self.unlinked():
            if left[voter.name.surname] == 1 and voter.votes > self.roll_calls / 2:
                fitting = [
                    member
                    for member in seated
                    if not self.taken[member.member_id]
                    and member.name.surname == voter.name.surname
                    and not contradict(voter.name, member.name)
                ]
                if all(voter.party in ("", member.party) for member in fitting):
                    self._take(voter, fitting, "surname")

    def _is_free(self, member: _Member, voter: _Voter) -> bool:
        """A member may vote under two spellings, but not more often than the chamber did."""
        if voter.openstates_id and member.member_id in self.has_id:
            return False
        return self.taken[member.member_id] + voter.votes <= 1.02 * self.roll_calls

    def _take(self, voter: _Voter, fitting: list[_Member], how: str) -> None:
        if voter.party and len({member.person_id for member in fitting}) > 1:
            fitting = [member for member in fitting if member.party == voter.party]
        if len(fitting) == 1 and self._is_free(fitting[0], voter):
            voter.member_id, voter.linked_by = fitting[0].member_id, how
            self.taken[voter.member_id] += voter.votes


@cache
def _voter_name(text: str) -> Name:
    return parse(_INITIALS_LAST.sub(r"\1, \2", _TRIMMINGS.sub("", text).strip()))


@cache
def _keys(name: Name) -> frozenset[str]:
    """The surname's words, and its two ends, one of which survives a slip of spelling."""
    return frozenset({*name.keys, name.surname[:3], name.surname[-3:]})


@cache
def _cost(voter: Name, member: Name) -> int | None:
    """How badly two names fit, or None if they are two people's."""
    family = compare_family(voter, member)
    if family is Family.DIFFERENT or contradict(voter, member):
        return None
    given = compare_given(voter, member)
    if given is Given.DIFFERENT or (family is Family.SPELLING and given is Given.UNKNOWN):
        return None
    return _FAMILY_COST[family] + _GIVEN_COST[given]
