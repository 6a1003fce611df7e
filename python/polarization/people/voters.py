"""Link the voters of roll calls to members by name, where Open States' id has not done it.

A doubtful link is no link: a voter whom two members fit equally well stays unlinked.
"""

from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import dataclass
from functools import cache
from itertools import starmap

import pandas as pd

from polarization.common import clerks
from polarization.common.names import Name, contradict, parse
from polarization.sources import districts
from polarization.sources.publishers.rosters import ALIAS_SEPARATOR

_CHAMBER = ["member_release", "state", "chamber"]
# Nobody votes more often than the chamber did, but for a few votes that a clerk entered twice.
_MOST = 1.02


@dataclass(frozen=True, eq=False)
class _Member:
    member_id: str
    person_id: str
    party: str
    district: str
    openstates_id: str
    # The name that is shown, and then every other that they have gone by.
    names: tuple[Name, ...]
    keys: frozenset[str]


@dataclass
class _Voter:
    text: str
    party: str
    district: str
    openstates_id: str
    member_id: str
    votes: int
    # The id is that of a member of the other chamber.
    is_id_elsewhere: bool
    linked_by: str = "id"

    @property
    def names(self) -> tuple[Name, ...]:
        return clerks.readings(self.text)


def link_voters(voters: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """`voters`, with `member_id` filled in where a name settles it, and `linked_by` saying how.

    `party` becomes the member's, since a publisher's can lag a change of party.
    """
    text = ["name", "party", "district", "openstates_id", "member_id"]
    voters = voters.astype(dict.fromkeys([*_CHAMBER, "publisher", *text], "str"))
    voters = voters.sort_values([*_CHAMBER, "year", "publisher", "voter"], ignore_index=True)
    # An id that votes too often is two namesakes'.
    voters["member_id"] = voters.member_id.mask(voters.votes > _MOST * voters.roll_calls)
    fields = voters[[*text, "votes", "is_id_elsewhere"]].astype(object).fillna("")
    everyone = [_Voter(*row) for row in fields.to_numpy()]
    chambers = _Chambers(members)
    sittings = voters.groupby([*_CHAMBER, "year", "roll_calls", "publisher"]).indices
    for (*chamber, year, roll_calls, _), rows in sittings.items():
        sitting = _Sitting([everyone[row] for row in rows], roll_calls)
        if sitting.unlinked():
            sitting.by_name(seated := chambers.sitting(chamber, year), "name")
        if sitting.unlinked():
            # A roster is one day's. It misses those who left before that day or came after it.
            before = chambers.sitting(chamber, year - 1)
            sitting.among_nearby(seated, before + chambers.sitting(chamber, year + 1))
            sitting.by_surname(seated)
            sitting.in_the_chair(seated, before)
    linked = voters.drop(columns="party").assign(
        member_id=pd.array([voter.member_id or None for voter in everyone], dtype="str"),
        linked_by=pd.array([v.linked_by if v.member_id else None for v in everyone], dtype="str"),
    )
    parties = members[["member_release", "member_id", "party"]].drop_duplicates()
    return linked.merge(parties.astype("str"), how="left")


class _Chambers:
    def __init__(self, members: pd.DataFrame) -> None:
        self._rows = members.groupby([*_CHAMBER, "year"]).indices
        fields = ["member_id", "person_id", "party", "district", "openstates_id"]
        self._members = members[[*fields, "name", "spellings"]].astype(object).fillna("").to_numpy()

    def sitting(self, chamber: list[str], year: int) -> list[_Member]:
        rows = self._members[self._rows.get((*chamber, year), [])]
        return list(starmap(_member, rows.tolist()))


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

    def by_name(
        self, members: list[_Member], how: str, only_in_full: Set[str] = frozenset()
    ) -> None:
        by_key = defaultdict(list)
        for member in members:
            for key in member.keys:
                by_key[key].append(member)
        fits: list[tuple[int, int, int, _Voter, dict[_Member, int]]] = []
        for voter in self.unlinked():
            names = voter.names
            is_bare = not any(name.given for name in names)
            if is_bare and not only_in_full.isdisjoint(names[0].family):
                continue
            for keys in clerks.keys(names):
                costs = {
                    member: cost
                    for member in {member for key in keys for member in by_key[key]}
                    if (cost := clerks.misfit(names, member.names)) is not None
                    and not (is_bare and _is_in_district(voter, member) is False)
                }
                if costs:
                    fits.append((min(costs.values()), -voter.votes, len(fits), voter, costs))
                    break
        # The surest go first, so that "Smith" is left with the Smith whom "Smith, A." is not.
        for least, _, _, voter, costs in sorted(fits):
            best = [member for member, cost in costs.items() if cost == least]
            if voter.openstates_id:
                best = [member for member in best if member.member_id not in self.has_id]
            self._take(voter, best, how)

    def among_nearby(self, seated: list[_Member], nearby: list[_Member]) -> None:
        people = {member.person_id for member in seated}
        others = list({m.member_id: m for m in nearby if m.person_id not in people}.values())
        for voter in self.unlinked():
            if voter.openstates_id:
                fitting = [m for m in others if m.openstates_id == voter.openstates_id]
                self._take(voter, fitting, "id, in a neighbouring year")
        # A bare surname that fits two sitting members must not pass to a third.
        names = {key for member in seated for key in member.names[0].family}
        self.by_name(others, "name, in a neighbouring year", only_in_full=names)

    def by_surname(self, seated: list[_Member]) -> None:
        """The one voter and the one member left with a surname, whatever each is called."""
        left = Counter(voter.names[-1].surname for voter in self.unlinked())
        for voter in self.unlinked():
            name = voter.names[-1]
            fitting = [
                member
                for member in seated
                if member.names[0].surname == name.surname
                and _is_in_district(voter, member) is not False
            ]
            # Open States matched a bare surname to the wrong chamber, on some or all of the votes.
            if voter.is_id_elsewhere and voter.votes > self.roll_calls / 4:
                self._take(voter, fitting, "surname, under a namesake's id")
            elif left[name.surname] == 1 and voter.votes > self.roll_calls / 2:
                fitting = [
                    member
                    for member in fitting
                    if not (self.taken[member.member_id] or contradict(name, member.names[0]))
                ]
                if all(voter.party in ("", member.party) for member in fitting):
                    self._take(voter, fitting, "surname")

    def in_the_chair(self, seated: list[_Member], before: list[_Member]) -> None:
        """ "Mr. Speaker" is the one member, not new, who hardly votes under any name."""
        chairs = [voter for voter in self.unlinked() if clerks.is_chair(voter.text)]
        if not chairs:
            return
        unplaced = {v.names[-1].surname for v in self.unlinked() if v.votes > self.roll_calls / 10}
        returning = {member.person_id for member in before or seated}
        silent = [
            member
            for member in seated
            if self.taken[member.member_id] <= self.roll_calls / 10
            and member.person_id in returning
            and member.names[0].surname not in unplaced
        ]
        for voter in chairs:
            if voter.votes > self.roll_calls / 2:
                self._take(voter, silent, "title, and the one member with no votes")

    def _take(self, voter: _Voter, fitting: list[_Member], how: str) -> None:
        """Link the voter if one of these members has room, or seat or party singles one out."""
        most = _MOST * self.roll_calls - voter.votes
        fitting = [member for member in fitting if self.taken[member.member_id] <= most]
        if len({member.person_id for member in fitting}) > 1:
            fitting = [m for m in fitting if _is_in_district(voter, m)] or fitting
        if voter.party and len({member.person_id for member in fitting}) > 1:
            fitting = [member for member in fitting if member.party == voter.party]
        if len(fitting) == 1:
            voter.member_id, voter.linked_by = fitting[0].member_id, how
            self.taken[voter.member_id] += voter.votes


def _is_in_district(voter: _Voter, member: _Member) -> bool | None:
    return districts.agree(clerks.district_in(voter.text) or voter.district, member.district)


@cache
def _member(
    member_id: str, person_id: str, party: str, district: str, id_: str, name: str, others: str
) -> _Member:
    aliases = map(parse, filter(None, others.split(ALIAS_SEPARATOR)))
    names = tuple(dict.fromkeys([parse(name), *aliases]))
    keys = frozenset[str]().union(*clerks.keys(names))
    return _Member(member_id, person_id, party, district, id_, names, keys)
