"""Years and dates from text, and the helpers for columns that are indexed by line."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
from dateutil import parser

from polarization.common.errors import InputError
from polarization.sources.tabular.grid import Grid

_YEAR = r"(?:17|18|19|20)\d\d"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
# What may stand before a year to make it a date: "July 1, ", "1-Jul-" or "01/07/".
_DAY = rf"(?:(?:\d\d?[ -])?{_MONTH}[ -](?:\d\d?,? )?|\d\d?[-/.]\d\d?[-/.])"
# A year that stands alone in a text. The Census Bureau's S1701 is a table.
_LONE_YEAR = rf"(?<![\d$€£])(?<!\b[bcs])(?<!_[bcs])({_YEAR})(?!\d)"
# In "born before 1990" and "2019 dollars" the year is not when the figure was taken.
_NOT_WHEN = (
    rf"\b(since|before|after|over|under|above|below|per|chained|born in|top|fortune) {_YEAR}"
    rf"|{_YEAR} (dollars|usd|prices|inflation|(or|and) (more|less|over|under|later|earlier))"
)
# A time that is no one calendar year: 2015-16, 2015-2016, 2015-01, 2015 Q1 or FY16.
_PERIOD = rf"(?:[CFS]Y ?)?{_YEAR} ?(?:[-–/] ?(?:{_YEAR}|\d\d)|-?Q[1-4])|[CFS]Y ?'?\d\d"


def refuse_first(grid: Grid, bad: pd.Series, cause: Callable[[int], str]) -> None:
    """Stop at the first line marked bad, if there is one."""
    if bad.any():
        line = int(bad.idxmax())
        raise InputError(f"{grid.where(line)}: {cause(line)}")


def by_value(text: pd.Series, convert: Callable[[str], object]) -> pd.Series:
    """Convert each distinct text once."""
    codes, distinct = pd.factorize(text)
    converted = np.array([convert(value) for value in distinct], dtype=object)
    return pd.Series(converted[codes], index=text.index, dtype=object)


def year_of(text: str) -> int | None:
    """The year in a cell such as 2016, 2016.0, 2,016, FY2016, July 2016 or a full date."""
    text = re.sub(r"^([12])[,. \u00a0\u202f'](\d{3})\b", r"\1\2", text)
    match = (
        re.fullmatch(rf"(?:[CFS]Y ?|[X'])?({_YEAR})(?:[.,]0+|\*+)?", text, re.IGNORECASE)
        or re.fullmatch(rf"({_YEAR})[-/.]\d\d?[-/.]\d\d?(?:[ T].*)?", text)
        or re.fullmatch(rf"{_DAY}({_YEAR})(?: \d+:.*)?", text, re.IGNORECASE)
    )
    return int(match[1]) if match else None


def is_no_label(text: str) -> bool:
    """Empty, or what a spreadsheet or a program leaves in a cell that it could not fill."""
    return bool(re.fullmatch(r"(?i)|#?n/?a|nan|-?inf(inity)?|null|<na>|#[\w/]+[!?]", text.strip()))


def is_period(text: str) -> bool:
    return bool(re.fullmatch(_PERIOD, text, re.IGNORECASE))


def plain_whole(text: str) -> str:
    """An id as it was before a spreadsheet made it 12.0 or 1.20E+01. Other text is unchanged."""
    if re.fullmatch(r"\d{1,15}[.,]0{1,2}|\d([.,]\d+)?[eE]\+\d\d?", text):
        return f"{float(text.replace(',', '.')):.15g}"
    return text


def without_footnote(text: str) -> str:
    """A cell without its marks, such as Wikipedia's in `1st[3]` or a dagger."""
    return re.sub(r"\[[^\]]{1,12}\]|[*†‡§⁰¹²³⁴-⁹]+", "", text).strip()


def split_year(header: str) -> tuple[str, int] | None:
    """The name and the year in a header such as `turnout_2016`, `2016__Turnout` or just `2016`."""
    if alone := year_of(header):
        return "", alone
    # The population estimates put a month before some years, as in POPESTIMATE042020.
    spaced = re.sub(rf"(?<=[A-Z]0[47])(?={_YEAR}$)", "_", header)
    dated = rf"(?:\b[CFS]Y ?|\b{_DAY}|^X)?{_LONE_YEAR}"
    parts = re.split(dated, spaced, flags=re.IGNORECASE)
    if len(parts) != 3 or re.search(_NOT_WHEN, re.sub(r"[\W_]+", " ", header.lower())):
        return None
    before, year, after = parts
    if re.match(r"[-–/]\d\d\b", after):
        return None  # a span, such as 2015-16
    if before.endswith("(") and after.startswith(")"):
        before, after = before[:-1], after[1:]
    sides = (before.rstrip(" _.,:-"), after.lstrip(" _.,:-"))
    name = (" " if " " in header else "_").join(filter(None, sides))
    is_code = re.fullmatch(r"[A-Za-z]\d{4}", header)
    return None if is_code else (name, int(year))


def year_of_date(text: str) -> int | None:
    """The year of a date, also as a spreadsheet saves it: 1/15/19, or a day's number."""
    found = date_of(text, day_first=False)
    return year_of(text) or (found.year if found else None)


def years(grid: Grid, text: pd.Series, convert: Callable[[str], int | None] = year_of) -> pd.Series:
    found = by_value(text, convert)
    refuse_first(
        grid,
        found.isna(),
        lambda line: f'"{text[line]}" is not a year. Write one year, as in 2016.',
    )
    return found.astype("int16")


def years_in(title: str) -> set[int]:
    """The years in a title or a file's name. A full date says when it was saved, so is left out."""
    saved = rf"{_YEAR}[-_.]\d\d[-_.]\d\d(T\d+)?|\d\d?[-/.]\d\d?[-/.]{_YEAR}"
    undated = re.sub(rf"{saved}|{_NOT_WHEN}", "", title, flags=re.IGNORECASE)
    return {int(year) for year in re.findall(_LONE_YEAR, undated, re.IGNORECASE)}


def dates(grid: Grid, text: pd.Series, month_first: bool = False) -> pd.Series:
    """A column as dates. Day and month are told apart by the column as a whole."""
    parts = text.drop_duplicates().str.extract(r"^(\d\d?)([-/.])(\d\d?)[-/.]\d{2}").dropna()
    first, second = parts[0].astype(int), parts[2].astype(int)
    day_first = bool((first > 12).any() or (parts[1] == ".").any())
    if day_first:
        refuse_first(
            grid,
            second > 12,
            lambda line: f'"{text[line]}" has the month first, unlike the others.',
        )
    elif not month_first and not (second > 12).any():
        refuse_first(
            grid,
            first != second,
            lambda line: (
                f'"{text[line]}" may have the day or the month first. Write it as 2016-12-31.'
            ),
        )
    found = by_value(text, lambda value: date_of(value, day_first))
    refuse_first(
        grid, found.isna(), lambda line: f'"{text[line]}" is not a date. Write it as 2016-12-31.'
    )
    return found


def date_of(text: str, day_first: bool) -> date | None:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return date(1899, 12, 30) + timedelta(days=int(text[:5]))  # a spreadsheet's day number
    # dateutil gives the same, fifty times slower.
    if re.match(rf"{_YEAR}-\d\d-\d\d", text):
        with suppress(ValueError):
            return datetime.fromisoformat(text).date()
    info = parser.parserinfo(dayfirst=day_first and not re.match(_YEAR, text))
    try:
        # With a default year of 1, a date that gives none shows.
        found = parser.parse(text, info, default=datetime.min, ignoretz=True).date()
    except (ValueError, OverflowError):
        return None
    return found if found.year > 1 else None
