"""Numbers and the warehouse's codes, as a reader should see them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from polarization.notices import listed
from polarization.report.rows import Bounds

PARTIES = {"democratic": "Democrat", "republican": "Republican"}
NOUNS = {"party_gap": "gap", "member_distance": "distance"}
LABELS = {
    "party_gap": "Party gap",
    "member_distance": "Member distance",
    "house": "House",
    "senate": "Senate",
    "ols": "OLS",
    "svm": "SVM",
    "ann": "Network",
    "mean": "Training mean",
    "state_mean": "State's own mean",
    "last_value": "Last value",
    "paper_split": "One split",
    "repeated_split": "Random splits",
    "unseen_state": "Unseen states",
    "next_year": "Next year",
    "votes": "Roll calls",
    "roster": "Rosters",
    "seats": "Seats and trends",
    "projection": "Projections",
}
EVIDENCE = {
    "votes": "We know who sits, and votes help to place most of those with no published score.",
    "roster": "We know who sits, but must infer most newcomers from their party and seat.",
    "seats": "We know no more than the seats by party and the chamber's past.",
    "projection": "We have no roster, and project from the last one and from past turnover.",
}
# A sentence may be copied away from the banner that marks the sample.
INVENTED = "Invented numbers: "
UNKNOWN = "–"
STORED_DIGITS = 6
_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass(frozen=True)
class Table:
    """A table whose cells are finished text. The first cell of a row is its heading."""

    caption: str
    note: str
    headings: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Finding:
    """A titled paragraph, with the sentence to remember."""

    title: str
    text: str
    verdict: str


def rounded(value: float, digits: int = 2) -> Decimal:
    """The same digits as the page's script prints: it gets six places, and rounds halves up."""
    stored = Decimal(f"{value:.{STORED_DIGITS}f}")
    return stored.quantize(Decimal(1).scaleb(-digits), ROUND_HALF_UP)


def fixed(value: float | None, digits: int = 2) -> str:
    if value is None or not math.isfinite(value):
        return UNKNOWN
    number = rounded(value, digits)
    return f"{'−' if number < 0 else ''}{abs(number)}"


def signed(value: float | None, digits: int = 2) -> str:
    is_positive = value is not None and math.isfinite(value) and rounded(value, digits) > 0
    return ("+" if is_positive else "") + fixed(value, digits)


def between(lower: float | None, upper: float | None, digits: int = 2) -> str:
    return UNKNOWN if lower is None else f"{fixed(lower, digits)} to {fixed(upper, digits)}"


def in_range(lower: float | None, upper: float | None, show: Callable[[Any], str] = fixed) -> str:
    """The 80% range that follows a figure. It is left out if its ends print alike."""
    if lower is None or show(lower) == show(upper):
        return ""
    return f" (80% range {show(lower)} to {show(upper)})"


def bracketed(value: float, row: Bounds, show: Callable[[Any], str] = signed) -> str:
    """A table's cell: the value, and the row's 80% range."""
    return show(value) + in_range(row.lower_80, row.upper_80, show).replace("80% range ", "")


def dated(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def spanning(first: date | None, last: date | None) -> str:
    """Such as ", from 3 February to 4 June 2026". Nothing if the days are not known."""
    if not (first and last):
        return ""
    if first == last:
        return f", on {dated(first)}"
    return f", from {dated(first).removesuffix(f' {last.year}')} to {dated(last)}"


def percent(share: float | None) -> str:
    return UNKNOWN if share is None else f"{fixed(100 * share, 0)}%"


def p_value(value: float | None) -> str:
    """Three significant digits, without an exponent, down to one in a billion."""
    if value is None or not math.isfinite(value):
        return UNKNOWN
    return "<0.000000001" if value < 1e-9 else f"{Decimal(f'{value:.3g}'):f}"


def ordinal(number: int) -> str:
    ending = (
        "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return f"{number}{ending}"


def spelled(number: int) -> str:
    return _SMALL_NUMBERS[number] if number < len(_SMALL_NUMBERS) else f"{number:,}"


def counted(number: int, noun: str) -> str:
    """Such as "1 Democrat", "34 Republicans" or "no Republicans"."""
    return f"{f'{number:,}' if number else 'no'} {noun}{'' if number == 1 else 's'}"


def year_runs(years: Iterable[int]) -> str:
    """Such as "1997 and 2009 to 2017"."""
    known = set(years)
    starts = sorted(year for year in known if year - 1 not in known)
    ends = sorted(year for year in known if year + 1 not in known)
    runs = zip(starts, ends, strict=True)
    return listed(
        text
        for a, b in runs
        for text in ([f"{a} to {b}"] if b > a + 1 else map(str, range(a, b + 1)))
    )


def numbered(count: int | None) -> str:
    return UNKNOWN if count is None else f"{count:,}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
