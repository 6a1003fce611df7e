"""One chamber's roster beside what the store holds of it: who leaves, comes or changes party."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

import pyarrow as pa

from polarization.sources import chambers, election_calendar
from polarization.sources.checks.known import Known, Member
from polarization.sources.checks.verdict import Held
from polarization.sources.tabular.context import first_few

# A state's rosters, by year and chamber.
Rosters: TypeAlias = dict[tuple[int, str], list[Member]]
_LETTERS = {"democratic": "D", "republican": "R", "other": "other", None: "no party"}


def by_state(rows: pa.Table) -> dict[str, Rosters]:
    """For each chamber and year, the members in the file that outranks the rest."""
    files: dict[tuple[str, int, str], dict[object, list[Member]]] = defaultdict(dict)
    for row in rows.to_pylist():
        origin = row.get("precedence", 0), row.get("source_file", "")
        own = files[row["state"], row["year"], row["chamber"]].setdefault(origin, [])
        own.append(Member._make(map(row.get, Member._fields)))
    found: dict[str, Rosters] = defaultdict(dict)
    for (state, year, chamber), versions in sorted(files.items()):
        found[state][year, chamber] = versions[max(versions)]  # type: ignore[type-var]
    return found


@dataclass
class Past:
    """A state's rosters as they stand, and as Open States last gave them."""

    state: str
    standing: Rosters = field(default_factory=dict)
    fed: Rosters = field(default_factory=dict)

    @classmethod
    def of(cls, state: str, held: Held) -> "Past":
        rows = held.table("rosters", [state])
        pinned = rows.filter(pa.compute.field("precedence") == 0)
        fed = pa.concat_tables([pinned, held.table("feeds", [state])])
        return cls(state, by_state(rows)[state], by_state(fed)[state])


def latest(rosters: Rosters, chamber: str, through: int) -> tuple[int, list[Member]]:
    """A chamber's last roster up to a year, with its year. 0 and nobody if there is none."""
    year = max((at for at, of in rosters if of == chamber and at <= through), default=0)
    return year, rosters.get((year, chamber), [])


@dataclass(frozen=True)
class Seating:
    """`members` as a chamber's roster for a year, in the place of the last that the store has."""

    past: Past
    year: int
    chamber: str
    members: list[Member]

    @property
    def state(self) -> str:
        return self.past.state

    @property
    def title(self) -> str:
        return f"the {self.state} {self.chamber}"

    @cached_property
    def seats(self) -> int:
        return chambers.size(self.state, self.chamber, self.year) or len(self.members)

    @cached_property
    def before_year(self) -> int:
        return latest(self.past.standing, self.chamber, self.year)[0]

    @cached_property
    def before(self) -> list[Member]:
        return latest(self.past.standing, self.chamber, self.year)[1]

    def elections_since(self, year: int) -> list[int]:
        return election_calendar.held(self.state, self.chamber, year or self.year - 1, self.year)

    @cached_property
    def named(self) -> list[Member]:
        return [member for member in self.members if member.name]

    @cached_property
    def coming(self) -> list[Member]:
        return Known(self.before).lacks(self.members)

    @cached_property
    def leaving(self) -> list[Member]:
        return Known(self.named).lacks(self.before)

    @cached_property
    def coming_back(self) -> list[Member]:
        """Those who sat in this chamber once, and in neither of late."""
        last, _ = latest(self.past.standing, self.chamber, self.year - 1)
        rosters = [*self.past.standing.items(), *self.past.fed.items()]
        recent = Known(m for (year, _), own in rosters if last <= year <= self.year for m in own)
        earlier = Known(
            m for (year, of), own in rosters if year < last and of == self.chamber for m in own
        )
        return [member for member in recent.lacks(self.coming) if earlier.like(member)]

    @cached_property
    def switching(self) -> list[tuple[Member, Member]]:
        """Each member whose party differs, as they were and as they are."""
        known = Known(self.before)
        return [
            (same[0], member)
            for member in self.named
            if (same := known.like(member))
            and member.party
            and not {None, member.party} & {other.party for other in same}
        ]

    @property
    def changes_nobody(self) -> bool:
        return not (self.coming or self.leaving or self.switching)

    def effect(self, most: int) -> list[str]:
        """In words, with at most so many names in each list."""
        now = f"{self.state} {self.chamber}, {self.year}: {self._count(self.named)}."
        if not self.before:
            return [f"{now} No earlier roster is stored."]
        lines = [f"{now} Before, in {self.before_year}: {self._count(self.before)}."]
        left = {m.district: m.name for m in self.leaving if m.district}
        for label, found in {
            "Leaving": [described(member) for member in self.leaving],
            "Coming": [
                described(member, left.get(member.district or ""))
                for member in self.coming
                if member not in self.coming_back
            ],
            "Coming back": [described(member) for member in self.coming_back],
            "Changing party": [switch(*pair) for pair in self.switching],
        }.items():
            if found:
                lines.append(f"  {label} ({len(found)}): {first_few(found, most)}.")
        return lines

    def _count(self, members: list[Member]) -> str:
        democrats, republicans, others = by_party(members)
        rest = {"other": others, "open": self.seats - len(members)}
        more = "".join(f", {count} {what}" for what, count in rest.items() if count > 0)
        return f"{democrats} D, {republicans} R{more}"


def by_party(members: list[Member]) -> tuple[int, int, int]:
    """Democrats, Republicans and the rest, among whom is anyone whose party is unknown."""
    parties = Counter(member.party for member in members)
    democrats, republicans = parties["democratic"], parties["republican"]
    return democrats, republicans, len(members) - democrats - republicans


def described(member: Member, replaces: str | None = None) -> str:
    facts = [_LETTERS[member.party], member.district, replaces and f"replaces {replaces}"]
    return f"{member.name} ({', '.join(filter(None, facts))})"


def switch(was: Member, now: Member) -> str:
    return f"{now.name} ({_LETTERS[was.party]} to {_LETTERS[now.party]})"
