"""When each chamber votes, and for how many of its seats."""

from collections import defaultdict
from datetime import date, timedelta
from functools import cache

from polarization.common.reference import seed


@cache
def _rules() -> dict[tuple[str, str], list[tuple[int, int, int]]]:
    rules = defaultdict(list)
    for state, chamber, cycle_years, year_in_cycle, classes in seed("election_calendar").to_numpy():
        rules[state, chamber].append((cycle_years, year_in_cycle, classes))
    return dict(rules)


def held(state: str, chamber: str, first_year: int, end_year: int) -> list[int]:
    """The years, from the first up to but not the end, in whose November a chamber votes."""
    return [
        year
        for year in range(first_year, end_year)
        if any(year % cycle == place for cycle, place, _ in _rules().get((state, chamber), ()))
    ]


def votes_in(state: str, chamber: str, year: int) -> bool:
    return bool(held(state, chamber, year, year + 1))


def classes(state: str, chamber: str) -> int:
    """Into how many groups staggered terms divide the seats. 1 if all are up together."""
    return _rules()[state, chamber][0][2]


def day(year: int) -> date:
    """The Tuesday after the first Monday of November."""
    second = date(year, 11, 2)
    return second + timedelta((1 - second.weekday()) % 7)
