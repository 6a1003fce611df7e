"""Find the tables of states on a sheet: under a title, side by side, or one below another."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest

import numpy as np

from polarization.common.errors import InputError
from polarization.sources.tabular import cells, figures, places
from polarization.sources.tabular.grid import Grid, slug
from polarization.sources.tabular.table import STATE_HEADERS, Table, is_remark

# A sheet with more rows than this that are about no state is a table of something else.
_MOST_OTHER_ROWS = 5000
# A row of more words than this is a sentence, unless it is worded like a title above it.
_HEADING_WORDS = 8


def find_table(grid: Grid) -> Table | None:
    """The header is the last row above the first state that could be one."""
    named = unnamed = None
    for position, row in grid.top():
        filled = [cell for cell in row if cell]
        is_data = any(map(_is_data, filled))
        if len(filled) > 1 and _names_states(filled) and not (is_data and named is not None):
            named = position
        elif len(filled) > 1 and any(map(places.is_named_place, filled)):
            break
        elif len(row) > 1 and not is_data:
            unnamed = position
    header = unnamed if named is None else named
    return None if header is None else Table.at(grid, header)


def split(grids: list[Grid]) -> list[Grid]:
    """A grid for each table, each with a header of one row. Other grids pass through."""
    parts = []
    for grid in grids:
        found = [_one_header(part) for strip in _beside(grid) for part in _below(strip)]
        parts += [replace(part, shares_sheet=True) for part in found] if found[1:] else found
    of_states = sum(bool(_find_states(part)) for part in parts) if len(parts) > 1 else 1
    return [replace(part, is_one_of_many=True) for part in parts] if of_states > 1 else parts


def _is_data(cell: str) -> bool:
    """A number, unless it is a year, which may head a column."""
    return figures.is_figure(cell) and cells.year_of(cell) is None


def _names_states(row: list[str]) -> bool:
    return any(slug(cell) in STATE_HEADERS for cell in row if not cell[:1].isdigit())


def _find_states(grid: Grid) -> tuple[Table, int] | None:
    table = find_table(grid)
    if table is None or (state := table.state_column) is None:
        return None
    return (table, state) if any(map(places.resolve, grid.column(state, table.rows[:60]))) else None


def _beside(grid: Grid) -> list[Grid]:
    """Cut before each later column of states that does not merely repeat the one before."""
    if not (found := _find_states(grid)):
        return [grid]
    table, state = found
    likely = (index for index, name in enumerate(table.slugs) if name in ("", *STATE_HEADERS))
    columns = [
        index
        for index in grid.block(likely, table.rows[:60]).column.unique().tolist()
        if table.slugs[index] == table.slugs[state] != "" or table.holds_places(index)
    ]
    cuts = []
    for before, index in pairwise(columns):
        between = range(before + 1, index)
        if gaps := [i for i in between if not table.header[i] and table.block([i]).empty]:
            cuts.append(gaps[-1] + 1)
        elif between and _starts_a_table(table, before, index):
            # As many columns stand before its states as before the first table's.
            cuts.append(max(index - columns[0], before + 1))
    if not cuts:
        return [grid]
    edges = pairwise([0, *cuts, int(grid.widths.max())])
    return [_with_title(grid.between(first, end), table) for first, end in edges]


def _starts_a_table(table: Table, before: int, index: int) -> bool:
    """True for a column with other states than the one before, or with a title of its own."""
    ours, theirs = (cells.by_value(table.text(i), places.resolve) for i in (before, index))
    if table.slugs[index] != table.slugs[before]:
        return bool(((ours != theirs) & ours.notna() & theirs.notna()).any())
    has_title = any(_cell(row, index) for _, row in table.grid.top(table.header_at))
    return has_title or not ours.equals(theirs)


def _with_title(strip: Grid, whole: Table) -> Grid:
    """A table with no title of its own shares the one at the top left of the sheet."""
    grid = whole.grid
    if strip.lines[0] < grid.lines[whole.header_at]:
        return strip
    top = grid.take(np.flatnonzero(grid.lines < grid.lines[whole.header_at]))
    return replace(
        strip,
        starts=np.r_[top.starts, strip.starts],
        widths=np.r_[np.minimum(top.widths, 1), strip.widths],
        lines=np.r_[top.lines, strip.lines],
    )


def _below(grid: Grid) -> Iterator[Grid]:
    """Cut where a new header, or a heading with a year, stands between rows of states."""
    if not (found := _find_states(grid)):
        yield grid
        return
    table, state = found
    resolved = cells.by_value(table.text(state), places.resolve)
    last_state = table.rows[places.are_states(resolved)].max(initial=0)
    is_place = np.zeros(len(grid), dtype=bool)
    is_place[table.rows] = resolved.notna()
    others = table.rows[~is_place[table.rows]][:_MOST_OTHER_ROWS]
    runs = np.split(others, np.flatnonzero(np.diff(others) > 1) + 1) if len(others) else []
    # The title and header of the table in hand, and where its rows start.
    head, start = list(range(table.header_at + 1)), table.header_at + 1
    for run in runs:
        rows = {int(at): [cell.strip() for cell in grid.row(at)] for at in run}
        has_rows = is_place[start : run[0]].any()
        headers = [at for at in rows if has_rows and _is_header(rows[at], table, state)]
        if headers:
            if len(rows) == 1 and Table.at(grid, run[0]).slugs == Table.at(grid, head[-1]).slugs:
                continue  # a page's header, repeated
            new_head = [at for at in rows if at <= headers[0]]
        elif run[-1] < last_state and (
            dated := [at for at in rows if _is_heading(grid, at, head, state)]
        ):
            new_head = [dated[-1], head[-1]]
        else:
            continue
        if has_rows:
            yield grid.take(np.r_[head, start : run[0]])
        head, start = new_head, max(new_head) + 1
        if headers and Table.at(grid, headers[0]).state_column != state:
            yield from _below(grid.take(np.r_[head, start : len(grid)]))
            return
    yield grid if start == table.header_at + 1 else grid.take(np.r_[head, start : len(grid)])


def _is_heading(grid: Grid, position: int, head: list[int], state: int) -> bool:
    """Whether a row gives the year of the rows below it. Refuses one that may only be a remark."""
    text, *others = (cell.strip() for cell in grid.row(position) if cell.strip())
    if others or is_remark(text) or not cells.years_in(text):
        return False
    table = Table.at(grid, head[-1])
    if table.year_column is not None or any(map(cells.split_year, table.header)):
        return False
    above = [*table.header, *(" ".join(grid.row(at)) for at in head[:-1])]
    if cells.year_of(text) or _wording(text) in ([], ["year"], *map(_wording, above)):
        return True
    if text.endswith(".") or len(text.split()) > _HEADING_WORDS or places.named_in(text):
        return False
    states = cells.by_value(table.text(state), places.resolve)
    if states[places.are_states(states)].duplicated().any():
        return True
    raise InputError(
        f'{grid.where(grid.lines[position])}: "{text}" may give the year of the rows below it, or '
        'may be a remark. Delete the row, and put each row\'s year in a "year" column.'
    )


def _wording(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _is_header(row: list[str], first: Table, state: int) -> bool:
    """True for a row of words that names states, or has the same corner as the first header."""
    filled = [cell for cell in row if cell]
    if any(map(_is_data, filled)):
        return False
    has_corner = _cell(row, state) == first.header[state]
    if len(filled) == 1:
        return has_corner and not first.header[state] and len(first.header) == 2
    return has_corner or _names_states(filled)


def _cell(row: list[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def _one_header(grid: Grid) -> Grid:
    """Join a header of two rows, whose upper cells each span the columns up to the next."""
    if not (found := _find_states(grid)):
        return grid
    table, state = found
    for other_at in (table.header_at + 1, max(table.header_at - 1, 0)):
        other = Table.at(grid, other_at).header
        if other_at == table.header_at or _cell(other, state):
            continue
        if _is_second_header(other, table, other_at > table.header_at):
            top = min(other_at, table.header_at)
            joined = _joined(Table.at(grid, top).header, Table.at(grid, top + 1).header)
            joined[state] = table.header[state]
            return grid.with_row(top + 1, joined).take(np.delete(np.arange(len(grid)), top))
    return grid


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    joined, span = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        span = above or span
        joined.append(f"{span} {below}".strip() if below else above)
    return joined


def _is_second_header(row: list[str], table: Table, is_below: bool) -> bool:
    """True if the header needs this row to tell its columns apart, or the row gives their years."""
    filled = [cell for cell in row if cell]
    if len(filled) < 2 or any(map(_is_data, filled)) or not all(map(slug, filled)):
        return False
    names = [name for name in table.slugs if name]
    heads_unnamed = any(cell and not name for cell, name in zip_longest(row, table.header))
    is_years = all(map(cells.year_of, filled))
    return is_years or len(set(names)) < len(names) or (is_below and heads_unnamed)
