"""A grid from a text file: CSV with any usual separator, or the Census API's JSON."""

import csv
import io
import json
import logging
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, tee
from typing import Any

from bs4 import UnicodeDammit

from polarization.common.errors import InputError
from polarization.sources.tabular.grid import Grid, NumberedRow
from polarization.sources.tabular.places import is_named_place

# It logs a warning for bytes that are no text, which we refuse with a message of our own.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

SEPARATORS = ",\t;|"
# How Dataverse and R write a quote inside a cell of a tab-separated file.
_ESCAPED_QUOTE = re.compile(r'\\"(?![\t\r\n]|$)')


def decoded(data: bytes) -> UnicodeDammit:
    """UTF-8, UTF-16 or Windows text, with no guessing among other encodings."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])


def text_grid(data: bytes, name: str, part: str) -> Grid:
    encoding = decoded(data).original_encoding

    def stream() -> io.TextIOWrapper:
        """The text, a line at a time: as one string it may take four times the file's size."""
        text = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
        if text.read(1) != "\ufeff":
            text.seek(0)
        return text

    opening = stream().read(1_000_000).lstrip()
    if not opening:
        raise InputError(f"{name}: the file is empty. Download or save it again.")
    if "\0" in opening:
        raise ValueError("it is not text, a workbook, Parquet, Stata or R")
    if re.match(r"<(!doctype|html|head|body|\?xml|!--)", opening, re.IGNORECASE):
        raise InputError(
            f"{name}: this is a web page, not data; a download probably failed. Download it again."
        )
    if re.match(r"\[\s*[\[{\]]|\{", opening):
        return Grid.from_rows(name, _json_rows(json.load(stream()), name), part=part)
    separator = _separator(opening)
    ends_mid_line = not data.rstrip(b"\0").endswith((b"\n", b"\r"))
    rows = _csv_rows(stream(), separator, name)
    return Grid.from_rows(name, rows, separator, part, ends_mid_line, unit="line")


def _separator(opening: str) -> str:
    """A state between two commas in a biography is no sign: the states must fill a column."""
    fits = {candidate: _fit(opening, candidate) for candidate in SEPARATORS}
    most = max(rows for _, rows, _ in fits.values())

    def rank(candidate: str) -> tuple[int, int, int]:
        states, rows, width = fits[candidate]
        return states * (3 * states >= most), rows, width

    return max(SEPARATORS, key=rank)


def _fit(opening: str, separator: str) -> tuple[int, int, int]:
    """How well a separator splits the text: whole states in cells, then rows of equal width."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(csv.reader(io.StringIO(opening, newline=""), delimiter=separator), 200))
    split = [row for row in rows if len(row) > 1]
    width, count = next(iter(Counter(map(len, split)).most_common(1)), (0, 0))
    return sum(any(map(is_named_place, row[:8])) for row in split), count, width


def _csv_rows(text: io.TextIOWrapper, separator: str, name: str) -> Iterator[NumberedRow]:
    lines, replay = tee(map(partial(_ESCAPED_QUOTE.sub, '""'), text) if separator == "\t" else text)
    parse = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader = parse(lines)
    line = 1
    try:
        for row in reader:
            written = list(islice(replay, reader.line_num + 1 - line))
            # The Census Bureau leaves stray quotes in its labels, so they are let through, but
            # not where one stays open and swallows the rows below.
            if len(written) > 1 or not written[-1].endswith(("\n", "\r")):
                list(parse(written, strict=True))
            yield line, row
            line += len(written)
    except csv.Error as error:
        raise InputError(
            f"{name}, line {line}: the file is cut off or a quotation mark is astray ({error}). "
            "Download or save it again."
        ) from error


def _json_rows(document: Any, name: str) -> Iterator[NumberedRow]:
    if not isinstance(document, list) or not all(isinstance(row, list) for row in document):
        raise InputError(f"{name}: this JSON is not the Census API's list of rows. Save it as CSV.")
    for line, row in enumerate(document, 1):
        yield line, ["" if cell is None else str(cell) for cell in row]
