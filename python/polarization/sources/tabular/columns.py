"""Named columns of a large CSV file, read by Arrow with no Python object for each cell."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from polarization.common.arrays import Integers
from polarization.common.errors import InputError
from polarization.sources.tabular.grid import slug
from polarization.sources.tabular.text import SEPARATORS, decoded

_HEADER_WITHIN, _HEADER_BYTES = 60, 100_000


@dataclass(frozen=True)
class Columns:
    """Trimmed text by column name. Empty rows are gone, and `rows` numbers those that are left."""

    place: str
    text: pa.Table
    rows: Integers

    def __getitem__(self, name: str) -> pa.Array:
        return self.text[name].combine_chunks()

    def whole_numbers(self, name: str, blank: int | None = None) -> Integers:
        """A column of ids, also as a spreadsheet writes them: 4249, 4249.0 or 4,249."""
        coded = self[name].dictionary_encode()
        bare = pc.replace_substring_regex(coded.dictionary, r"^'|[.,]00?$", "")
        if blank is not None:
            bare = pc.if_else(pc.equal(bare, ""), str(blank), bare)
        is_whole = pc.match_substring_regex(bare, r"^(\d{1,15}|\d{1,3}(\D\d{3}){1,4})$")
        self.refuse(name, pc.invert(is_whole).take(coded.indices), "is not a whole number")
        numbers = pc.replace_substring_regex(bare, r"\D", "").cast(pa.int64())
        return numbers.take(coded.indices).to_numpy()

    def coded(self, name: str, codes: Mapping[str, int]) -> Integers:
        """A column of words, in any letter case, as their codes."""
        known = pc.index_in(pc.utf8_lower(self[name]), pa.array(list(codes)))
        self.refuse(name, known.is_null(), f"is none of {', '.join(codes)}")
        return np.array(list(codes.values()))[known.to_numpy()]

    def refuse(self, name: str, is_bad: pa.Array, cause: str) -> None:
        """Stop at the first row marked bad, if there is one."""
        if (first := pc.index(is_bad, True).as_py()) >= 0:
            raise InputError(
                f"{self.place}, row {self.rows[first]}: {self[name][first].as_py()[:40]!r} under "
                f'"{name}" {cause}. Use the file as its publisher gave it.'
            )


def read_columns(
    content: bytes,
    place: str,
    names: Sequence[str],
    most_rows: int,
    optional: Sequence[str] = (),
    renamed: Mapping[str, str] | None = None,
) -> Columns:
    """The columns of these names, below the first row that holds them all.

    An `optional` column is blank if the file lacks it, and `renamed` gives the name for another.
    """
    if max(content.count(b"\n"), content.count(b"\r")) > most_rows + _HEADER_WITHIN:
        raise InputError(f"{place}: the table is over the limit of {most_rows:,} rows.")
    # As one string the text may take four times the room, so only other encodings are decoded.
    try:
        pa.scalar(content, pa.binary()).cast(pa.string())
    except pa.ArrowInvalid:
        content = (decoded(content).unicode_markup or "").encode()
    lines = io.StringIO(content[:_HEADER_BYTES].decode("utf-8-sig", "ignore"), newline="")
    line, separator, header = _header(lines, place, names, renamed or {})
    # The publisher's own names may repeat, so columns go by position.
    wanted = [str(header.index(name)) if name in header else name for name in (*names, *optional)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(content if len(content) > _HEADER_BYTES else content + b"\n"),
            pyarrow.csv.ReadOptions(
                column_names=list(map(str, range(len(header)))), skip_rows=line, use_threads=False
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=lambda row: "error" if re.search(r"\w", row.text) else "skip",
            ),
            pyarrow.csv.ConvertOptions(
                include_columns=wanted,
                include_missing_columns=True,
                column_types=dict.fromkeys(wanted, pa.string()),
            ),
        )
    except pa.ArrowInvalid as error:
        raise InputError(
            f"{place}: the table is cut off, or a row below its header does not fit it "
            f"({str(error)[:160]!r}). Use the file as its publisher gave it."
        ) from error
    del content
    columns = [pc.utf8_trim_whitespace(column).fill_null("") for column in table.columns]
    del table
    is_filled = reduce(pc.or_, (pc.not_equal(column, "") for column in columns))
    rows = line + 1 + np.flatnonzero(is_filled.to_numpy())
    text = pa.table(columns, names=[*names, *optional])
    return Columns(place, text if len(rows) == len(text) else text.filter(is_filled), rows)


def _header(
    lines: io.StringIO, place: str, names: Sequence[str], renamed: Mapping[str, str]
) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, _HEADER_WITHIN), 1):
        for separator in SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator), [])
            if set(names) <= set(header := [renamed.get(name, name) for name in map(slug, cells)]):
                return number, separator, header
    raise InputError(
        f"{place}: found no header with the columns {', '.join(names)}. "
        "Use the file as its publisher gave it."
    )
