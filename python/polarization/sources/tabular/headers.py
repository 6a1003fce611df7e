"""Settle a table's headers by the user's word, and say what a table that fits no kind lacks."""

from dataclasses import replace

from polarization.common.errors import InputError
from polarization.notices import listed
from polarization.sources.tabular.context import first_few
from polarization.sources.tabular.grid import Grid, slug

# The kinds that people type themselves, and the headers that each needs.
_NEEDS = {
    "list of members": ("name", "party", "district", "chamber", "state", "year"),
    "table of votes": ("state", "chamber", "date", "roll_call", "name", "vote"),
    "table of seats": ("state", "year", "chamber", "democrats", "republicans"),
    "table of features": ("state", "year"),
}


def needed_by(kind: str) -> str:
    """What to tell someone whose table lacks a header of this kind."""
    flags = [f"--{name}" for name in ("state", "chamber", "year") if name in _NEEDS[kind]]
    flags = flags if "name" in _NEEDS[kind] else ["--year"]
    figures = ", and a column of numbers" * (kind == "table of features")
    return (
        f"A {kind} needs the headers {listed(_NEEDS[kind])}{figures}. {listed(flags)} can stand "
        "for a column. To say which of yours is which, use --column OURS=YOURS, as in --column "
        f"{'name=Winner' if 'name' in _NEEDS[kind] else 'state=Place'}."
    )


def of_no_kind(grids: list[Grid], place: str) -> InputError:
    """Answer a table with its own headers, and those of the kind that they are most like."""
    header = _header(grids)
    words = {word for cell in header for word in (slug(cell), *slug(cell).split("_"))}
    nearest = max(
        reversed(_NEEDS), key=lambda kind: (len(words & {*_NEEDS[kind]}), -len(_NEEDS[kind]))
    )
    found = f" Its headers are: {first_few(filter(None, header), 20)}." if len(header) > 1 else ""
    return InputError(
        f"{place}: found no table of states, members or votes in the first 60 rows.{found} "
        + needed_by(nearest)
    )


def _header(grids: list[Grid]) -> list[str]:
    return next((row for grid in grids for _, row in _full_rows(grid)), [])


def _full_rows(grid: Grid) -> list[tuple[int, list[str]]]:
    """The first rows without the titles, which fill at most half as many cells as the table."""
    rows = [(position, row, len(row) - row.count("")) for position, row in grid.top()]
    most = max((filled for _, _, filled in rows), default=0)
    return [(position, row) for position, row, filled in rows if 2 * filled > most]


def settled(grids: list[Grid], columns: tuple[tuple[str, str], ...], place: str) -> list[Grid]:
    """The grids with our headers in the place of the user's. A column may be given by number."""
    if not columns:
        return grids
    found = [_settled(grid, dict(columns)) for grid in grids]
    if not any(grid.settled for grid in found):
        given = listed(f'"{theirs}"' for _, theirs in columns)
        raise InputError(
            f"{place}: --column names {given}, and no header row has every one. Its headers are: "
            f"{first_few(filter(None, _header(grids)), 20)}."
        )
    return found


def _settled(grid: Grid, columns: dict[str, str]) -> Grid:
    for position, row in _full_rows(grid):
        places = {ours: _places(row, theirs) for ours, theirs in columns.items()}
        if not all(places.values()):
            continue
        # Another column that already has one of our headers gives it up.
        header = ["" if slug(cell) in columns else cell for cell in row]
        for ours, (index, *twins) in places.items():
            if twins:
                raise InputError(
                    f"{grid.where(grid.lines[position])}: columns {index + 1} and {twins[0] + 1} "
                    f'are both headed "{row[index]}". Give the one that is meant by its number, '
                    f"as in --column {ours}={twins[0] + 1}."
                )
            header[index] = ours
        # The header may be repeated, on each page or above a second chamber.
        first = grid.column(0, grid.positions).to_numpy() == row[0]
        for at in grid.positions[first][:1000]:
            if [cell.strip() for cell in grid.row(at)] == row:
                grid = grid.with_row(at, header)
        return replace(grid, settled=frozenset(columns))
    return grid


def _places(row: list[str], theirs: str) -> list[int]:
    if found := [index for index, cell in enumerate(row) if cell and slug(cell) == slug(theirs)]:
        return found
    return [int(theirs) - 1] if theirs.isdecimal() and 0 < int(theirs) <= len(row) else []
