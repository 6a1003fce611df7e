"""What is known of a file besides its cells, and what its reader has to say of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from polarization.common.errors import InputError
from polarization.sources.tabular import cells
from polarization.sources.tabular.grid import Grid


def first_few(items: Iterable[str], most: int = 6) -> str:
    """The first few of some names, for a message."""
    names = [" ".join(item.split())[:80] for item in dict.fromkeys(items)]
    return "; ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


@dataclass(frozen=True)
class Stated:
    """What the user, or the fetch, said of a file that the file leaves out."""

    year: int | None = None
    state: str | None = None
    chamber: str | None = None
    release: str | None = None
    # Pairs of our name for a column and the file's.
    columns: tuple[tuple[str, str], ...] = ()
    # The surprises that are true. See `checks.verdict.Surprise`.
    confirmed: tuple[str, ...] = ()
    is_whole_session: bool = False
    is_fetched: bool = False
    fetched_on: date | None = None


@dataclass
class Context:
    # The file's own name, which may give its year, state or release.
    name: str
    stated: Stated = field(default_factory=Stated)
    # What messages call the file, if not its name.
    shown_as: str | None = None
    # A stored file was accepted once, so a row that we would now refuse costs only that row.
    is_stored: bool = False
    # Its folder, if it is pinned.
    pinned_in: str | None = None
    # The release, once a reader has found it.
    release: str | None = None
    notes: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        return self.shown_as or self.name

    def refuse_rows(self, causes: Iterable[str]) -> None:
        """Refuse the file for these rows. If it is stored, record them for the caller to drop."""
        found = list(dict.fromkeys(causes))
        if found and not self.is_stored:
            more = [f"And {len(found) - 10} more."] if len(found) > 10 else []
            raise InputError("\n".join(found[:10] + more))
        self.dropped.extend(found)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def skipped(self, what: str, items: Iterable[str]) -> None:
        if names := list(items):
            self.note(f"Skipped {what}: {first_few(names)}.")

    def find_year(self, grid: Grid, stated: Iterable[int] = ()) -> int:
        """The year of a table with no year column. `stated` are the years in its title.

        What the table and its sheet say comes before the file's name. --year comes before both,
        except in a file of several tables, where it is for those that say none.
        """
        hints = [hint for hint in (set(stated), cells.years_in(grid.part)) if hint]
        named = cells.years_in(self.name)
        own = set.intersection(*hints) if hints else set()
        found = own if hints else named
        given = self.stated.year
        if given and not (grid.is_one_of_many and len(own) == 1):
            if len(found) == 1 and given not in found:
                self.note(f"Took {given} from --year, though the file says {min(found)}.")
            found = {given}
        if len(found) != 1:
            years = ", ".join(map(str, sorted(set().union(*hints) or named)))
            cause = f"several years ({years})" if years else "no year"
            raise InputError(
                f"{grid.place}: the table has no year column, and its title and name give {cause}. "
                'If every row is for one year, give it with --year. If not, add a "year" column.'
            )
        year = min(found)
        if len(named) == 1 and year not in (*named, given):
            self.note(f"Took {year} from the table, though the file's name says {min(named)}.")
        return year
