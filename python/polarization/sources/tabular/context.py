"""What is known of a file besides its cells, and what its reader has to say of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from polarization.common.errors import InputError
from polarization.sources.tabular import cells
from polarization.sources.tabular.grid import Grid


def first_few(items: Iterable[str]) -> str:
    """The first few of some names, for a message."""
    names = [" ".join(item.split())[:40] for item in dict.fromkeys(items)]
    return "; ".join(names[:6]) + (f" and {len(names) - 6} more" if len(names) > 6 else "")


@dataclass(frozen=True)
class Stated:
    """What the user, or the fetch, said of a file that the file leaves out."""

    state: str | None = None
    chamber: str | None = None
    fetched_on: date | None = None
    all_reelected: bool = False


@dataclass
class Context:
    # The file's own name, which may give its year, state or release.
    name: str
    given_year: int | None = None
    given_release: str | None = None
    stated: Stated = field(default_factory=Stated)
    # What messages call the file, if not its name.
    shown_as: str | None = None
    # A stored file was accepted once, so a row that we would now refuse costs only that row.
    is_stored: bool = False
    # The year or release taken from outside the rows, which the stored name must keep.
    year: int | None = None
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
        if self.given_year and not (grid.is_one_of_many and len(own) == 1):
            if len(found) == 1 and self.given_year not in found:
                self.note(f"Took {self.given_year} from --year, though the file says {min(found)}.")
            found = {self.given_year}
        if len(found) != 1:
            years = ", ".join(map(str, sorted(set().union(*hints) or named)))
            cause = f"several years ({years})" if years else "no year"
            raise InputError(
                f"{grid.place}: the table has no year column, and its title and name give {cause}. "
                'If every row is for one year, give it with --year. If not, add a "year" column.'
            )
        self.year = min(found)
        if len(named) == 1 and self.year not in (*named, self.given_year):
            self.note(f"Took {self.year} from the table, though the file's name says {min(named)}.")
        return self.year
