"""Numbers from cells of text. Any number of columns are read in one pass."""

import re
from collections.abc import Callable, Mapping, Sequence

import pandas as pd

from polarization.common.errors import InputError
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import Grid

Ranges = Mapping[int, tuple[float, float]]

# The marks that the Census Bureau, BEA, KFF, R, Stata and spreadsheets put for a missing value.
_MISSING = (
    r"(?i)|na|n/a|#n/a|n\.a\.|nan|null|none|n|nr|nsd|\((x|na|nm|d|l|s|t)\)|\*+|[-–—]+|\.{1,3}|<na>"
    # Nebraska's entry under a heading for houses.
    r"|\(?unicameral( legislature)?\)?|…"
)
# A value that is known only to be small, such as KFF's "<.01".
_BOUND = r"< ?[\d.,]+%?"
_BRACKETED = r"\(\d\d?\)"
_MARK = r"[(\[](?:\d\d?|[a-z])[)\]]"
CENSUS_MISSING = [-111_111_111.0 * digit for digit in range(1, 10)]
LARGEST = 1e100
# G is the thousands separator and D the decimal mark.
_WHOLE = "[1-9][0-9]{0,2}(G[0-9]{3})+|[1-9][0-9]?(G[0-9]{2})+G[0-9]{3}|[0-9]+"
_NUMBER = f"[+-]?(({_WHOLE})(D[0-9]*)?|D[0-9]+)([eE][+-]?[0-9]+)?"
_WRITTEN_WITH = {
    ".": _NUMBER.replace("G", ",").replace("D", r"\."),
    ",": _NUMBER.replace("G", r"\.").replace("D", ","),
}


def bare(text: pd.Series) -> pd.Series:
    """Numbers without their units and spacing. A missing value becomes empty."""
    text = text.mask(text.str.fullmatch(f"{_MISSING}|{_BOUND}"), "")
    if not text.str.contains(r"[^0-9.,eE+-]").any():
        return text
    text = text.str.replace("[\u00a0\u202f\u2009]", " ", regex=True).str.replace(
        "[−–]", "-", regex=True
    )
    text = text.str.replace(r"^'|[$€£] *| *[%$€£*†]+$", "", regex=True).str.strip()
    text = text.str.replace(r"^\((.*\d.*)\)$", r"-\1", regex=True)
    for _ in range(2):
        text = text.str.replace(r"(\d)[ '’](\d{3})", r"\1\2", regex=True)
    return text


def looks_numeric(text: pd.Series) -> pd.Series:
    return bare(text).str.fullmatch("({})|({})".format(*_WRITTEN_WITH.values()))


def is_figure(cell: str) -> bool:
    """A quick test of one cell, for telling a row of data from a header or a remark."""
    return bool(re.fullmatch(r"[-+−$€£(. ]*\d[\d.,'\s]*([eE][-+]?\d+)?[%$€£)*† ]*", cell))


def parse(
    grid: Grid, header: Sequence[str], block: pd.DataFrame, plausible: Ranges, context: Context
) -> pd.Series:
    """The number in each cell of a `Grid.block`, NaN where it is missing.

    The cells share one decimal mark. `plausible` gives some columns' ranges, which can settle it.
    """

    def causes(bad: pd.Series, cause: str) -> list[str]:
        found = block[bad].sort_values("line", kind="stable")[["line", "column", "text"]]
        return [
            f'{grid.where(line)}: "{text}" under "{header[column]}" {cause}'
            for line, column, text in found.head(50).to_numpy()
        ]

    def refuse(bad: pd.Series, cause: str) -> None:
        if bad.any():
            raise InputError(causes(bad, cause)[0])

    context.skipped("values that are only a bound", block.text[block.text.str.fullmatch(_BOUND)])
    text = bare(block.text)
    if block.text.str.fullmatch(_MARK).any():
        bracketed = block.text.str.fullmatch(_BRACKETED)
        is_footnote = block.text.isin(_footnote_marks(grid))
        context.skipped("cells that only point to a footnote", block.text[is_footnote])
        # Accounts put every negative number in brackets, so there "(1)" is one too.
        accounts = block.column[block.text.str.contains(r"\(.*\d.*\)") & ~bracketed]
        doubtful = bracketed & ~is_footnote & ~block.column.isin(accounts)
        advice = "may be a footnote mark or a negative number. Empty it, or write a minus sign."
        context.refuse_rows(causes(doubtful, advice))
        text = text.mask(is_footnote | doubtful, "")

    fits = {mark: text.str.fullmatch(pattern) for mark, pattern in _WRITTEN_WITH.items()}
    mark = _shown_mark(grid, block, fits)
    refuse((text != "") & ~fits[mark or "."], "is not a number. Mend it or leave it empty.")
    values = _floats(text, mark or ".")
    if mark is None:
        values = _settled(grid, block, text, values, plausible, refuse)
    refuse(values.abs() > LARGEST, "is too large.")
    return values.mask(values.isin(CENSUS_MISSING))


def _footnote_marks(grid: Grid) -> set[str]:
    """The marks, such as "(1)" or "[a]", that open a footnote below the table."""
    rows = (" ".join(grid.row(position)) for position in range(len(grid))[-60:])
    return {match[1] for row in rows if (match := re.match(rf"\s*({_MARK})\W*[A-Za-z]", row))}


def _shown_mark(grid: Grid, block: pd.DataFrame, fits: dict[str, pd.Series]) -> str | None:
    """The decimal mark that the numbers themselves show, or None if they show neither."""
    if grid.separator == "typed":
        return "."
    only = {".": fits["."] & ~fits[","], ",": fits[","] & ~fits["."]}
    shown = {mark: block.loc[found.idxmax()] for mark, found in only.items() if found.any()}
    if len(shown) == 2:
        comma, point = shown[","], shown["."]
        raise InputError(
            f'{grid.where(comma.line)}: "{comma.text}" has a decimal comma, but "{point.text}" on '
            f"{grid.unit} {point.line} has a decimal point. Use one of them throughout."
        )
    return next(iter(shown), None)


def _floats(text: pd.Series, mark: str) -> pd.Series:
    plain = text.str.replace("," if mark == "." else ".", "").str.replace(",", ".")
    return plain.mask(plain == "").astype("float64[pyarrow]").astype("float64")


def _settled(
    grid: Grid,
    block: pd.DataFrame,
    text: pd.Series,
    with_points: pd.Series,
    plausible: Ranges,
    refuse: Callable[[pd.Series, str], None],
) -> pd.Series:
    """The values, where every number that has a mark looks like 1,234 or 1.234."""
    # Commas between fields go with decimal points. Semicolons leave both marks open.
    doubtful = text.str.contains("[.,]" if grid.separator == ";" else ",") & (grid.separator != ",")
    values = with_points
    for column, (lowest, highest) in plausible.items():
        own = block.column == column
        readings = (_floats(text[own], mark) for mark in ".,")
        fitting = [read for read in readings if read.dropna().between(lowest, highest).all()]
        if len(fitting) == 1:
            values, doubtful = values.mask(own, fitting[0]), doubtful & ~own
    refuse(
        doubtful,
        "may have a decimal mark or a thousands separator, and no other number shows which. Save "
        "it without thousands separators and with one more decimal, or as a workbook.",
    )
    return values
