"""A sheet of text cells, the one shape that every file format is turned into."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

# Rows move into Arrow in lots of this many cells, so few Python strings are alive at once.
_CELLS_PER_LOT = 200_000

NumberedRow = tuple[int, Sequence[str]]


@lru_cache(1 << 14)
def slug(header: str) -> str:
    """A header with its letter case and punctuation levelled: `Senate Dem.` is `senate_dem`."""
    return re.sub(r"[\W_]+", "_", header.lower()).strip("_")


@dataclass(frozen=True)
class Grid:
    """Rows that may differ in length, held flat. Empty rows are gone; line numbers are kept."""

    place: str
    cells: pa.Array
    starts: NDArray[np.int64]
    widths: NDArray[np.int64]
    lines: NDArray[np.int64]
    # A text file's field separator, "sheet" for a workbook, or "typed" if numbers are not text.
    separator: str = "typed"
    # A sheet's or an archive member's own name, which may give the year.
    part: str = ""
    ends_mid_line: bool = False
    # What messages call a row.
    unit: str = "row"
    # Whether the file holds other tables of states, so that its name cannot speak for this one.
    is_one_of_many: bool = False
    # Whether its sheet does too, so that the sheet's name cannot either.
    shares_sheet: bool = False
    # The headers that the user gave with --column, which no other column can rival.
    settled: frozenset[str] = frozenset()

    @classmethod
    def from_rows(
        cls,
        place: str,
        rows: Iterable[NumberedRow],
        separator: str = "typed",
        part: str = "",
        ends_mid_line: bool = False,
        unit: str = "row",
    ) -> "Grid":
        lots, lines, widths = [], array("q"), array("q")
        pending: list[str] = []
        for line, row in rows:
            if not "".join(row).strip():
                continue
            lines.append(line)
            widths.append(len(row))
            pending.extend(row)
            if len(pending) >= _CELLS_PER_LOT:
                lots.append(pa.array(pending, pa.string()))
                pending = []
        lots.append(pa.array(pending, pa.string()))
        width = np.asarray(widths, dtype=np.int64)
        starts = np.cumsum(width) - width
        numbers = np.asarray(lines, dtype=np.int64)
        cells = pa.concat_arrays(lots)
        return cls(place, cells, starts, width, numbers, separator, part, ends_mid_line, unit)

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def positions(self) -> NDArray[np.int64]:
        return np.arange(len(self))

    def row(self, position: int) -> list[str]:
        """One row as written, white space included."""
        cells: list[str] = self.cells.slice(
            self.starts[position], self.widths[position]
        ).to_pylist()
        return cells

    def top(self, count: int = 60) -> Iterator[tuple[int, list[str]]]:
        """The first rows, trimmed: where a header is looked for."""
        for position in range(min(count, len(self))):
            yield position, [cell.strip() for cell in self.row(position)]

    @cached_property
    def top_words(self) -> list[set[str]]:
        """The slugs in each of the first rows, numbers left out. Every reader asks for them."""
        return [
            {slug(cell) for cell in set(row) if cell.strip("0123456789.-")} for _, row in self.top()
        ]

    def column(self, index: int, positions: NDArray[np.int64]) -> pd.Series:
        """One column at the given rows, trimmed and indexed by line. Absent cells are empty."""
        picks = pa.array(self.starts[positions] + index, mask=self.widths[positions] <= index)
        text = self.cells.take(picks).fill_null("").to_pandas()
        return pd.Series(text.array, index=self.lines[positions], dtype="str").str.strip()

    @cached_property
    def _is_filled(self) -> NDArray[np.bool_]:
        return np.asarray(pc.not_equal(self.cells, ""))

    def block(self, indexes: Iterable[int], positions: NDArray[np.int64]) -> pd.DataFrame:
        """The cells of some columns that hold something: `row, column, line, text`.

        `row` counts within `positions`. The cost follows those cells, however wide the table.
        """
        starts, widths = self.starts[positions], self.widths[positions]
        rows, columns = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
        for index in indexes:
            present = np.flatnonzero(widths > index).astype(np.int32)
            rows.append(present[self._is_filled[starts[present] + index]])
            columns.append(np.full(len(rows[-1]), index, np.int32))
        row, column = np.concatenate(rows), np.concatenate(columns)
        text = pc.utf8_trim_whitespace(self.cells.take(starts[row] + column))
        line = self.lines[positions].astype(np.int32)[row]
        found = {"row": row, "column": column, "line": line, "text": pd.array(text, dtype="str")}
        block = pd.DataFrame(found, copy=False)
        is_blank = block.text == ""
        return block[~is_blank].reset_index(drop=True) if is_blank.any() else block

    def take(self, positions: NDArray[np.int64]) -> "Grid":
        """A grid of some of the rows."""
        return replace(
            self,
            starts=self.starts[positions],
            widths=self.widths[positions],
            lines=self.lines[positions],
            ends_mid_line=self.ends_mid_line and len(self) - 1 in positions[-1:],
        )

    def between(self, first: int, end: int) -> "Grid":
        """A grid of the columns from `first` up to `end`, without the rows that are empty there."""
        filled = np.unique(self.block(range(first, end), np.arange(len(self))).row)
        widths = np.clip(self.widths, first, end) - first
        return replace(self, starts=self.starts + first, widths=widths).take(filled)

    def with_row(self, position: int, row: Sequence[str]) -> "Grid":
        """The grid with one row rewritten."""
        starts, widths = self.starts.copy(), self.widths.copy()
        starts[position], widths[position] = len(self.cells), len(row)
        cells = pa.concat_arrays([self.cells, pa.array(row, pa.string())])
        return replace(self, cells=cells, starts=starts, widths=widths)

    def where(self, line: int) -> str:
        return f"{self.place}, {self.unit} {line}"
