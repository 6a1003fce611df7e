"""A grid with a header: find columns by name, and the rows that are about a state."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from polarization.common.errors import InputError
from polarization.sources.tabular import cells, figures, places
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import Grid, slug

# In order of preference, where a table names its states more than once.
STATE_HEADERS = (
    *("state", "state_name", "statename", "st", "state_po", "state_code", "state_abbr", "stateid"),
    *("state_abbreviation", "abbreviation", "abbr", "abbrev", "postal", "postal_code", "usps"),
    *("stusps", "states", "geoname", "name", "geography", "location", "jurisdiction"),
    *("geo_name", "geographic_area", "geographic_area_name", "stname", "geofips", "geo_fips"),
    *("fips", "state_fips", "statefips", "statefip", "statefp", "fips_code", "geoid", "geo_id"),
)
# In a table of people, "name" and "location" head other things.
PLAIN_STATE_HEADERS = ("state", "st", "state_name", "state_code", "state_abbr", "state_po")
YEAR_HEADERS = ("year", "years", "yr")
_YEAR_HEADER = (
    r"(election|fiscal|calendar|survey|data|report(ing)?|session|school|tax|reference)_?(year|yr)"
)
# These may head years, or something else.
_PERIOD_HEADER = r"fy|cycle|time_?(period|frame)?|period"
_DATE_HEADER = r"((as_of|election|survey|observation)_)?date|as_of"
_REMARK = (
    r"(?i)^(sources?\b|notes?\b|footnotes?\b|[*#†©]|\[\w\]|\(\w\) |\d+[./] \w"
    r"|(last |date )?(updated|revised|released?|published|exported|downloaded|generated)\b)"
)


class NoTableError(InputError):
    """This sheet has no figures for states, which is an error only if no other sheet has any."""


def is_remark(text: str) -> bool:
    """True for a footnote, a credit or a date of issue."""
    return bool(re.search(_REMARK, text))


@dataclass(frozen=True)
class Table:
    grid: Grid
    header_at: int
    header: list[str]
    slugs: list[str]
    rows: NDArray[np.int64]

    @classmethod
    def at(cls, grid: Grid, position: int) -> "Table":
        header = [cell.strip() for cell in grid.row(position)]
        return cls(
            grid, position, header, list(map(slug, header)), np.arange(position + 1, len(grid))
        )

    @classmethod
    def find(cls, grid: Grid, is_header: Callable[[set[str]], object]) -> "Table | None":
        """The table under the first row whose slugs pass the test, if there is such a row."""
        for position, words in enumerate(grid.top_words):
            if is_header(words):
                return cls.at(grid, position)
        return None

    @property
    def title(self) -> list[str]:
        """The rows above the header, as text, without those that are remarks."""
        rows = (" ".join(filter(None, row)) for _, row in self.grid.top(self.header_at))
        return [row for row in rows if not is_remark(row)]

    def title_years(self) -> set[int]:
        # KFF's title may span a series, of which its "Timeframe" is what was downloaded.
        timeframe = [row for row in self.title if row.lower().startswith("timeframe")]
        return cells.years_in(" | ".join(timeframe or self.title))

    def holds_places(self, index: int) -> bool:
        """Whether a column is mostly the names of states, judged from its first rows."""
        top = self.grid.column(index, self.rows[:60])
        names = [text for text in top if text and places.resolve(text) != places.TOTAL]
        return sum(map(places.is_named_place, names)) > len(names) / 2

    @cached_property
    def state_column(self) -> int | None:
        """The column headed like a state's or, failing that, the first that is full of states.

        One with names comes before one with numbers, which may not be FIPS codes.
        """
        headed = [self.slugs.index(name) for name in STATE_HEADERS if name in self.slugs]
        rows = (self.grid.row(position) for position in self.rows[:8])
        likely = headed or sorted(
            {i for row in rows for i, cell in enumerate(row) if places.is_named_place(cell)}
        )
        return next(filter(self.holds_places, likely), headed[0] if headed else None)

    @cached_property
    def year_column(self) -> int | None:
        """The column headed "year", or else one such as "election_year" or "as of date"."""
        if (index := self.index(*YEAR_HEADERS)) is not None:
            return index
        for pattern in (_YEAR_HEADER, _PERIOD_HEADER, _DATE_HEADER):
            for index, name in enumerate(self.slugs):
                if re.fullmatch(pattern, name) and (
                    pattern != _PERIOD_HEADER or self._holds_years(index)
                ):
                    return index
        return None

    def _holds_years(self, index: int) -> bool:
        return bool(cells.by_value(self.text(index), cells.year_of).notna().mean() > 0.5)

    def index(self, *names: str) -> int | None:
        return next((self.slugs.index(name) for name in names if name in self.slugs), None)

    def only(
        self, role: str, fitting: Iterable[int], meaning: Callable[[str], object] = slug
    ) -> int | None:
        """The one column among these that plays a role. Refuses two that say different things."""
        if role in self.grid.settled:
            return self.index(role)
        if not (found := sorted(set(fitting))):
            return None
        first, *others = found
        for other in others:
            ours, theirs = (cells.by_value(self.text(i), meaning) for i in (first, other))
            if not ours.equals(theirs):
                shown = [f'"{self.header[i]}" (column {i + 1})' for i in (first, other)]
                choice = other + 1 if self.header.count(self.header[other]) > 1 else None
                raise self.header_error(
                    f"both {shown[0]} and {shown[1]} could be the {role}, and they differ. Say "
                    f"which is meant, as in --column '{role}={choice or self.header[other]}'."
                )
        return first

    def headed(self, *names: str) -> list[int]:
        return [index for index, name in enumerate(self.slugs) if name in names]

    def need(self, *names: str) -> int:
        index = self.index(*names)
        if index is None:
            raise self.header_error(f'the column "{names[0]}" is missing.')
        return index

    def header_error(self, cause: str, error: type[InputError] = InputError) -> InputError:
        return error(f"{self.grid.where(self.grid.lines[self.header_at])}: {cause}")

    def text(self, index: int) -> pd.Series:
        return self.grid.column(index, self.rows)

    def keep(self, wanted: pd.Series) -> "Table":
        return replace(self, rows=self.rows[wanted.to_numpy(dtype=bool)])

    def block(self, indexes: Iterable[int]) -> pd.DataFrame:
        return self.grid.block(indexes, self.rows)

    def numbers(
        self, indexes: Iterable[int], plausible: figures.Ranges | None = None
    ) -> dict[int, pd.Series]:
        """Several columns as floats. They are read together, since they share a decimal mark."""
        indexes = list(indexes)
        block = self.block(dict.fromkeys(indexes))
        values = figures.parse(self.grid, self.header, block, plausible or {}, Context(""))
        return {index: self.in_rows(block, values, index) for index in indexes}

    def in_rows(self, block: pd.DataFrame, values: pd.Series, index: int) -> pd.Series:
        """One column of a block's values, with a place for every row and indexed by line."""
        column, own = np.full(len(self.rows), np.nan), (block.column == index).to_numpy()
        column[block.row.to_numpy()[own]] = values.to_numpy()[own]
        return pd.Series(column, index=self.grid.lines[self.rows])

    def years(self, context: Context) -> pd.Series:
        """Each row's year, from the year column if there is one."""
        if (index := self.year_column) is None:
            if not context.stated.year:
                self._refuse_unheaded_times()
            return self._one_year(context, self.title_years())
        name, text = self.slugs[index], self.text(index)
        if any(
            not self.text(i).equals(text)
            for i, other in enumerate(self.slugs)
            if other == name and i != index
        ):
            raise self.header_error("two year columns differ. Save each table as a file.")
        is_date = bool(re.fullmatch(_DATE_HEADER, name))
        convert = cells.year_of_date if is_date else cells.year_of
        if context.stated.year:
            stated = set(map(convert, text.unique()))
            # --year settles "2015-16", and a table dated in November that is for the year after.
            if name not in YEAR_HEADERS and len(stated) == 1 and (is_date or stated == {None}):
                return self._one_year(context, filter(None, stated))
            context.note(f'Left --year aside: the column "{self.header[index]}" gives the years.')
        return cells.years(self.grid, text, convert)

    def _one_year(self, context: Context, stated: Iterable[int]) -> pd.Series:
        year = context.find_year(self.grid, stated)
        return pd.Series(year, index=self.grid.lines[self.rows], dtype="int16")

    def _refuse_unheaded_times(self) -> None:
        """A column that tells the time in another way may contradict the title or the name."""
        for index, cell in enumerate(self.grid.row(self.rows[0])[: len(self.header)]):
            is_telling = len(self.rows) > 2 or re.search("year|yr|date", self.slugs[index])
            if cells.is_period(self.header[index]):
                raise self.header_error(
                    f'the column "{self.header[index]}" is headed by a time that is not one year. '
                    "Head it with the year that it is to count for, as in 2016."
                )
            if cells.is_period(cell.strip()):
                raise self.header_error(
                    f'the column "{self.header[index]}" holds times such as "{cell.strip()}". Put '
                    "each row's year in a \"year\" column, or give the table's year with --year."
                )
            if is_telling and cells.year_of(cell.strip()) and self._holds_years(index):
                raise self.header_error(
                    f'the column "{self.header[index]}" holds years. If it is each row\'s year, '
                    'rename it "year". If not, give the table\'s year with --year.'
                )

    def state_rows(self, index: int, context: Context) -> tuple["Table", pd.Series]:
        """The rows about one of the 50 states, with their postal codes.

        Totals, territories and footnotes are noted and dropped. Any other row stops the reading.
        """
        written = self.text(index)
        found = cells.by_value(written, places.resolve)
        for kind in (places.NOT_A_STATE, places.TOTAL):
            context.skipped(kind, written[found == kind].unique())
        is_state = places.are_states(found)
        error = InputError if is_state.any() else NoTableError
        self.keep(found.isna())._refuse_unless_remarks(index, context, error)
        table = self.keep(is_state)
        table.check_widths()
        return table, found[is_state].astype("category")

    def _refuse_unless_remarks(self, index: int, context: Context, error: type[InputError]) -> None:
        remarks = []
        for position in self.rows:
            row = [cell.strip() for cell in self.grid.row(position)]
            filled = [cell for cell in row if cell]
            name = row[index] if index < len(row) else ""
            if not (
                len(filled) == 1
                or list(map(slug, row)) == self.slugs
                or is_remark(filled[0])
                or (not name and places.resolve(filled[0]) == places.TOTAL)
                or not any(map(figures.is_figure, filled))
            ):
                raise error(
                    f"{self.grid.where(self.grid.lines[position])}: {places.complaint(name)}"
                )
            remarks.append(filled[0])
        context.skipped("footnotes and other rows with no figure", remarks)

    def check_widths(self) -> None:
        """Refuse a table with no rows, a last row that is cut off, or a row that runs over."""
        if not len(self.rows):
            raise self.header_error(
                "no row below this header is about one of the 50 states.", NoTableError
            )
        grid, width, last = self.grid, len(self.header), self.rows[-1]
        if grid.ends_mid_line and last == len(grid) - 1 and grid.widths[last] < width:
            raise InputError(
                f"{grid.where(grid.lines[last])}: the file is cut off in the middle of this row. "
                "Download or save it again."
            )
        if grid.separator == "sheet":
            return
        extra = self.block(range(width, int(grid.widths[self.rows].max())))
        if len(extra):
            raise InputError(
                f"{grid.where(extra.line.min())}: the row has more cells than the header's "
                f'{width}. Put quotation marks round any value that holds a "{grid.separator}".'
            )
