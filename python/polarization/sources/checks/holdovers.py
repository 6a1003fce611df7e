"""Make a whole chamber of a list that may give only the seats that were up, or that fell empty."""

import math
import re
from collections import Counter
from collections.abc import Collection

from polarization.common.errors import InputError
from polarization.sources import chambers, election_calendar
from polarization.sources.checks.known import Known, Member
from polarization.sources.checks.seating import Seating
from polarization.sources.checks.verdict import Surprise
from polarization.sources.tabular.context import first_few

# Special elections put a few more seats on the ballot.
_MOST_SPECIAL = 3
# A list with no more of a sitting chamber's seats than this is a correction to it.
_MOST_CORRECTED = 0.1
_TELL = (
    "To tell us which, list the members who stay on too, and give each undecided or empty seat a "
    'row with the name "undecided".'
)


def holdovers(given: Seating, confirmed: Collection[str]) -> tuple[list[Member], str]:
    """Those who keep the seats that a list leaves out, and what to say of them.

    Refuses a list that could be read in two ways.
    """
    rows, seats, year = given.members, given.seats, given.year
    _refuse_rivals(given)
    if len(rows) >= chambers.fewest_members(seats):
        return [], ""
    short = f"it gives {len(rows)} of the {seats} seats of {given.title} in {year}"
    is_same_legislature = given.before and not given.elections_since(given.before_year)
    if is_same_legislature and len(rows) <= max(_MOST_SPECIAL, _MOST_CORRECTED * seats):
        if cause := _unplaced(given):
            raise InputError(f"{short}, and we cannot tell whose they were: {cause}. {_TELL}")
        return _kept(given), f"The other seats of {given.title} keep their holders."
    if not election_calendar.votes_in(given.state, given.chamber, year - 1):
        raise InputError(
            f"{short}, and that chamber had no election in {year - 1}. Give the whole chamber. If "
            "these are winners, give the year in which they sit, which follows their election."
        )
    if (classes := election_calendar.classes(given.state, given.chamber, year - 1)) == 1:
        raise InputError(
            f"{short}, and every seat was up, so nobody stays on. Give each seat that is not "
            'called a row with the name "undecided", or add the list when the rest are decided.'
        )
    if not given.before or len(given.elections_since(given.before_year)) > 1:
        raise InputError(
            f"{short}, and no stored roster says who holds the others. Run `polarization fetch`, "
            "or list the members who stay on too."
        )
    cause = _unplaced(given) or _miscounted(given, classes)
    if not cause and Surprise.DISTRICTS not in confirmed and (odd := _not_a_class(given)):
        cause = f"{odd}. {Surprise.DISTRICTS.way_out[:-1]}"
    if cause:
        raise InputError(
            f"{short}, and the others may be undecided or may not have been up: {cause}. {_TELL}"
        )
    kept = _kept(given)
    districts = sorted({str(member.district) for member in kept}, key=lambda d: (len(d), d))
    return kept, (
        f"{len(kept)} members of {given.title} keep seats that it leaves out, as not up for "
        f"election: districts {', '.join(districts)}."
    )


def _kept(given: Seating) -> list[Member]:
    """Someone who won another district has left their own."""
    listed = {member.district for member in given.members}
    moved = {member.parsed for member in given.named}
    return [m for m in given.before if m.district not in listed and m.parsed not in moved]


def shared_by_mistake(given: Seating) -> list[str]:
    """The districts with several people, in a chamber that has one member a district."""
    held = [member.district for member in given.before]
    if None in held or len(set(held)) < len(held):
        return []
    counts = Counter(member.district for member in given.members)
    return [str(name) for name, count in counts.items() if count > 1 and name in held]


def _refuse_rivals(given: Seating) -> None:
    if twice := shared_by_mistake(given):
        raise InputError(
            f"{given.title} has one member a district, and it gives more for: {first_few(twice)}. "
            "List one winner a seat, or those who sit."
        )


def with_known_holders(given: Seating, shared: list[str]) -> list[Member]:
    """Of two people in one seat, the one who held it stays. If neither did, it is open."""
    holders = Known(member for member in given.before if member.district in shared)
    kept = {
        member.district: member
        for member in given.members
        if any(other.district == member.district for other in holders.like(member))
    }
    return [m for m in given.members if m.district not in shared] + list(kept.values())


def _unplaced(given: Seating) -> str:
    """Why the list's rows cannot each be set in a seat, or nothing."""
    listed, held = (Counter(m.district for m in own) for own in (given.members, given.before))
    if None in listed or None in held:
        return "it takes every member's district to tell"
    unknown = [str(district) for district in listed if district not in held]
    # A seat that was empty is in no roster.
    if len(unknown) > given.seats - len(given.before):
        return f"the last roster has no district {first_few(unknown)}"
    if shared := sorted(str(district) for district in listed if listed[district] < held[district]):
        return f"several members share each of these districts: {first_few(shared)}"
    return ""


def _miscounted(given: Seating, classes: int) -> str:
    least, most = given.seats // classes, math.ceil(given.seats * (classes - 1) / classes)
    if least <= len(given.members) <= most + _MOST_SPECIAL:
        return ""
    return f"an election fills {least if least == most else f'{least} to {most}'} seats"


def _not_a_class(given: Seating) -> str:
    """Why these are not the districts that vote together, or nothing."""
    listed, held = (_numbers(own) for own in (given.members, given.before))
    if not listed:
        return ""
    if listed == set(range(min(listed), max(listed) + 1)):
        return f"districts {min(listed)} to {max(listed)} look like a list that is cut off"
    up = election_calendar.parity_up(given.state, given.chamber, given.year - 1)
    for parity in (0, 1):
        others = [number for number in listed if number % 2 != parity]
        lacking = sorted(number for number in held - listed if number % 2 == parity)
        if lacking and len(others) <= min(_MOST_SPECIAL, len(listed) / 10):
            return f"it has every other district except {first_few(map(str, lacking))}"
        if lacking and parity == up:
            return (
                f"the {'odd' if up else 'even'} districts were up in {given.year - 1}, and it "
                f"lacks {first_few(map(str, lacking))}"
            )
    return ""


def _numbers(members: list[Member]) -> set[int]:
    districts = (member.district or "" for member in members)
    return {int(district) for district in districts if re.fullmatch(r"[0-9]+", district)}
