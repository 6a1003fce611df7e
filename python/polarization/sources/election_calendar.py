"""When each chamber votes, and for how many of its seats."""

from collections import defaultdict
from datetime import date, timedelta
from functools import cache
from typing import Any

from polarization.common.reference import seed


@cache
def _rules() -> dict[tuple[str, str], list[Any]]:
    rules = defaultdict(list)
    for rule in seed("election_calendar").itertuples():
        rules[str(rule.state), str(rule.chamber)].append(rule)
    return dict(rules)


def held(state: str, chamber: str, first_year: int, end_year: int) -> list[int]:
    """The years, from the first up to but not the end, in whose November a chamber votes."""
    rules = _rules().get((state, chamber), ())
    return [
        year
        for year in range(first_year, end_year)
        if any(year % rule.cycle_years == rule.year_in_cycle for rule in rules)
    ]


def votes_in(state: str, chamber: str, year: int) -> bool:
    return bool(held(state, chamber, year, year + 1))


def classes(state: str, chamber: str, year: int) -> int:
    """Into how many groups staggered terms divide the seats in an election. 1 if all are up."""
    rule = _rules()[state, chamber][0]
    return 1 if rule.all_up_after_census and year % 10 == 2 else int(rule.classes)


def parity_up(state: str, chamber: str, year: int) -> int | None:
    """1 if the odd districts vote in this year, 0 if the even do, None if they take no turns."""
    odd_in = _rules()[state, chamber][0].odd_districts_in
    return None if odd_in == "" else int(year % 4 == int(odd_in))


def day(year: int) -> date:
    """The Tuesday after the first Monday of November."""
    second = date(year, 11, 2)
    return second + timedelta((1 - second.weekday()) % 7)
