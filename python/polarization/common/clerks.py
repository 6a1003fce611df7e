"""Read a voter's name as clerks write it, and say how well it fits a member's."""

import re
from functools import cache

from polarization.common.names import (
    Family,
    Given,
    Name,
    compare_family,
    compare_given,
    contradict,
    parse,
    words,
)

_CHAIR = re.compile(r"(?i)\W*((mr|ms|mrs|madame?|the)\W+)?(speaker|president)\W*")
# "Doe (23rd)", "DOE, 23RD" or "Doe of the 23rd".
_DISTRICT = re.compile(r"(?i)(?:,| of(?: the)?)? *\(?\b(\d+[ab]?)(?:st|nd|rd|th)?\)?$")
# "Speaker Doe", "DOE of Bangor", "Doe(C)".
_TRIMMINGS = re.compile(
    r"(?i)^((mr|madam)\.? )?(speaker|president|senator|representative) | of .*|\(c\)"
)
# "Doe J.", "Doe, J.Q." or "Doe JQ". In "DOE JO" or "Doe II" the capitals are no initials.
_INITIALS_LAST = re.compile(r"^([^,]{3,}?),? ([A-Z])(?:\.? ?(?!I$)([A-Z]))?\.?$")
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
# Voting boards cut a name off at a fixed width, of at least this many letters.
_NARROWEST_BOARD = 10
_FAMILY_COST = {Family.SAME: 0, Family.PART: 2, Family.SPELLING: 3}
_GIVEN_COST = {Given.SAME: 0, Given.NICKNAME: 1, Given.MIDDLE: 2, Given.SPELLING: 2}
_GIVEN_COST |= {Given.INITIAL: 2, Given.UNKNOWN: 3}


def is_chair(text: str) -> bool:
    """True for a title with no name, as in "Mr. Speaker"."""
    return bool(_CHAIR.fullmatch(text))


@cache
def district_in(text: str) -> str:
    found = _DISTRICT.search(text)
    return found[1].upper().lstrip("0") if found else ""


@cache
def readings(text: str) -> tuple[Name, ...]:
    """What the text may mean, the likeliest first."""
    text = _TRIMMINGS.sub("", _DISTRICT.sub("", text)).strip()
    if " " not in text and "," not in text:
        return tuple(
            {Name(words(text)): 0, parse(_RUN_TOGETHER.sub(" ", text).replace("-", "")): 0}
        )
    initials = _INITIALS_LAST.match(text)
    if not initials or (initials[3] and parse(text).suffix):
        return (parse(text),)
    spaced = parse(f"{initials[1]}, {initials[2]} {initials[3] or ''}")
    return (parse(text), spaced) if initials[3] and text.isupper() else (spaced,)


@cache
def surnames(text: str) -> frozenset[str]:
    """Every surname that a voter's or a member's name may be filed under."""
    return frozenset[str]().union(*(name.surnames for name in readings(text)))


@cache
def keys(names: tuple[Name, ...]) -> tuple[set[str], set[str]]:
    """The surname's words; and failing those its two ends, one of which survives a slip."""
    ends = {end for name in names for end in (name.surname[:3], name.surname[-3:])}
    return {key for name in names for key in name.keys}, ends


@cache
def misfit(voter: tuple[Name, ...], member: tuple[Name, ...]) -> int | None:
    """How badly the closest of their names fit, or None if they are two people's."""
    if contradict(voter[0], member[0]):
        return None
    costs = (_cost(ours, theirs) for ours in voter for theirs in member)
    return min((cost for cost in costs if cost is not None), default=None)


def _cost(voter: Name, member: Name) -> int | None:
    family = compare_family(voter, member)
    given = Given.DIFFERENT if family is Family.DIFFERENT else compare_given(voter, member)
    if given is Given.DIFFERENT or (family is Family.SPELLING and given is Given.UNKNOWN):
        return _GIVEN_COST[Given.UNKNOWN] + 1 if _is_cut_off(voter, member) else None
    if contradict(voter, member):
        return None
    has_every_initial = len(voter.given) > 1 and voter.given == tuple(w[0] for w in member.given)
    return _FAMILY_COST[family] + _GIVEN_COST[given] - has_every_initial


def _is_cut_off(voter: Name, member: Name) -> bool:
    written, whole = "".join(voter.given) + voter.surname, member.given + member.family
    return len(written) >= _NARROWEST_BOARD and any(
        "".join(whole[start:]).startswith(written) for start in range(1, len(whole))
    )
