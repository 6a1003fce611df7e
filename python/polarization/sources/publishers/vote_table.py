"""A plain table of votes, with a row for each voter on each roll call, from any source."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from polarization.common.arrays import Integers
from polarization.common.errors import InputError
from polarization.sources import districts
from polarization.sources.chambers import chamber_of, party_of
from polarization.sources.kind import Rows
from polarization.sources.publishers import roll_calls
from polarization.sources.publishers.list_cells import are_parties, who
from polarization.sources.publishers.roll_calls import (
    NAY,
    NEITHER,
    OPTIONS,
    ROLL_CALLS,
    VOTERS,
    YEA,
    Session,
)
from polarization.sources.publishers.vote_files import MOST_VOTES
from polarization.sources.tabular import cells, headers, places
from polarization.sources.tabular.context import Context, first_few
from polarization.sources.tabular.grid import Grid, slug
from polarization.sources.tabular.table import PLAIN_STATE_HEADERS, Table, is_remark

_HEADERS = {
    "state": PLAIN_STATE_HEADERS,
    "chamber": ("chamber", "body"),
    "date": ("date", "vote_date", "voted_on", "start_date"),
    "roll_call": (
        *("roll_call", "rollcall", "roll_call_id", "rollcall_id", "roll_call_number"),
        *("roll_call_no", "rollnumber", "vote_event_id", "vote_id", "vote_number"),
    ),
    "name": ("name", "voter", "voter_name", "member", "member_name", "legislator"),
    "vote": ("vote", "vote_cast", "vote_text", "vote_desc", "option"),
    "party": ("party",),
    "district": ("district",),
    **{name: (name,) for name in ("bill", "title", "question")},
}  # fmt: skip
_NEEDED = ("state", "chamber", "date", "roll_call", "name", "vote")
_CHOICES = (
    {slug(word): choice for word, choice in OPTIONS.items()}
    | dict.fromkeys(("yea", "yeas", "aye", "ayes", "y", "for"), YEA)
    | dict.fromkeys(("nay", "nays", "noes", "n", "against"), NAY)
    | dict.fromkeys(("", "nv", "na", "n_a", "e", "present", "abstained", "did_not_vote"), NEITHER)
    | {"x": NEITHER}
)
# A table with this many columns of yeas and nays has a column for each roll call.
_WIDE = 3
_FEWEST_MEMBERS = 10


def refuse_too_long(path: Path, context: Context) -> None:
    """Count a long table's lines before it is made a grid, which takes five times its size."""
    with path.open("rb") as file:
        header = set(re.findall(r"\w+", file.readline(1000).decode(errors="replace").lower()))
        if all(header.intersection(_HEADERS[name]) for name in ("roll_call", "vote")):
            _check_size(sum(1 for _ in file), context.place)


def _check_size(rows: int, place: str) -> None:
    if rows > MOST_VOTES:
        raise InputError(f"{place}: the table is over the limit of {MOST_VOTES:,} votes. Split it.")


def read(grid: Grid, context: Context) -> Rows | None:
    if (table := _find(grid)) is None:
        return None
    _check_size(len(table.rows), grid.place)
    table = _without_remarks(table, context)
    table.check_widths()
    given = {"state": context.stated.state, "chamber": context.stated.chamber}
    text = {name: _column(table, name, given.get(name)) for name in _HEADERS}
    if lacking := [name for name in _NEEDED if _index(table, name) is None and not given.get(name)]:
        raise _needs(table, f"it has no column {' or '.join(map(repr, lacking))}")
    if context.stated.is_whole_session:
        context.note("It is taken to hold all the floor votes of its days.")
    for name in ("date", "roll_call", "name"):
        cells.refuse_first(grid, text[name] == "", lambda _, name=name: f"the {name} is empty.")  # type: ignore[misc]
    days = cells.dates(grid, text["date"].drop_duplicates().astype("str"))
    cells.refuse_first(
        grid,
        days.map(lambda day: not roll_calls.is_plausible(day.year)),
        lambda line: f"no vote that we can use was cast on {days[line]}. Check the date.",
    )
    by_text: dict[str, date] = dict(zip(text["date"][days.index], days, strict=True))
    readers: dict[str, tuple[Callable[[str], object], Callable[[str], str] | None]] = {
        "state": (places.state_of, places.complaint),
        "chamber": (chamber_of, '"{}" is not a chamber. Write house or senate.'.format),
        "date": (lambda written: by_text[written].isoformat(), None),
        "roll_call": (_label, '"{}" does not name a roll call.'.format),
        "name": (lambda written: " ".join(written.split()), None),
        "vote": (_choice, '"{}" is not a vote. Write yea, nay, or absent for neither.'.format),
        "party": (lambda written: party_of(written) or "", None),
        **dict.fromkeys(("district", "bill", "title", "question"), (str, None)),
    }
    votes = pd.DataFrame({name: _read(grid, text[name], *readers[name]) for name in readers})
    return _by_day(**roll_calls.tables("table", _sessions(votes, grid), context))


def _by_day(roll_calls: pa.Table, voters: pa.Table) -> dict[str, pa.Table]:
    """Make each day of a chamber a session, since a table names none."""
    days = roll_calls["voted_on"].cast(pa.string())
    sessions = pc.binary_join_element_wise(roll_calls["chamber"], days, " ")
    roll_calls = roll_calls.drop_columns("session").append_column("session", sessions)
    cast = pa.concat_tables(
        roll_calls.select(["state", "session"])
        .take(pc.list_parent_indices(roll_calls[side]))
        .append_column("voter", pc.list_flatten(roll_calls[side]))
        for side in ("yeas", "nays")
    )
    present = cast.group_by(cast.column_names).aggregate([])
    voters = present.join(voters.drop_columns("session"), ["state", "voter"])
    order = [(name, "ascending") for name in cast.column_names]
    return {
        "roll_calls": roll_calls.select(ROLL_CALLS.names),
        "voters": voters.sort_by(order).select(VOTERS.names),
    }


def _label(written: str) -> str | None:
    if cells.is_no_label(written):
        return None
    return cells.plain_whole(unicodedata.normalize("NFKC", written)).casefold()


def _choice(written: str) -> int | None:
    return _CHOICES.get(slug(written))


def _index(table: Table, name: str) -> int | None:
    return table.index(*_HEADERS[name])


def _only(table: Table, name: str) -> int | None:
    """A date, a name or a vote that two columns could give. Ids and codes go beside their text."""
    fitting = table.headed(*_HEADERS[name])
    if name == "vote":
        return table.only(
            name, [i for i in fitting if _holds_votes(table, i)] or fitting[:1], _choice
        )
    if name == "party":
        rivals = [i for i in range(len(table.header)) if are_parties(table.text(i)[:5000])]
        return table.only(name, fitting and fitting + rivals, party_of)
    if name == "date":
        return table.only(name, fitting, lambda text: cells.date_of(text, day_first=False))
    if name == "name":
        return table.only(name, [i for i in fitting if _holds_words(table, i)] or fitting, who)
    return _index(table, name)


def _holds_words(table: Table, index: int) -> bool:
    return not table.grid.column(index, table.rows[:60]).str.contains(r"\d\d").all()


def _find(grid: Grid) -> Table | None:
    """A table of votes, also one that we cannot read: it must not be taken for something else."""
    telling = {header for name in ("roll_call", "name", "vote") for header in _HEADERS[name]}
    for position, words in enumerate(grid.top_words):
        if len(words) < 2 or words.isdisjoint(telling):
            continue
        table = Table.at(grid, position)
        call, name, vote = (_index(table, each) for each in ("roll_call", "name", "vote"))
        has_people = name is not None and not table.holds_places(name)
        cast = [i for i in range(min(len(table.header), 50)) if _holds_votes(table, i)]
        if vote in cast and (has_people or _index(table, "date") is not None):
            return table
        if _has_members_across(table):
            raise _needs(table, "it has a column for each member")
        if call is not None and (has_people or vote is not None or cast):
            return table
        if has_people and len(cast) >= _WIDE:
            raise _needs(table, "it has a column for each roll call")
    rows = [not words.isdisjoint(("yea", "aye", "nay")) for words in grid.top_words]
    return (
        Table.at(grid, max(rows.index(True) - 1, 0)) if sum(rows) > max(len(rows) / 2, 1) else None
    )


def _has_members_across(table: Table) -> bool:
    """Rows of districts or parties may stand between the members' names and their votes."""
    for position in table.rows[:5] if len(table.header) > _FEWEST_MEMBERS else ():
        cast = zip(table.header, map(_choice, table.grid.row(position)), strict=False)
        voters = [name for name, choice in cast if choice in (YEA, NAY)]
        if sum(not re.search(r"\d", name) for name in voters) > _FEWEST_MEMBERS:
            return _index(table, "date") is not None
    return False


def _holds_votes(table: Table, index: int) -> bool:
    choices = [_choice(cell) for cell in table.grid.column(index, table.rows[:60]) if cell]
    return None not in choices and sum(each in (YEA, NAY) for each in choices) > len(choices) / 2


def _needs(table: Table, cause: str) -> InputError:
    return table.header_error(
        f"this is a table of votes, but {cause}. It needs a row for each vote. Its headers are: "
        f"{first_few(filter(None, table.header), 12)}. {headers.needed_by('table of votes')}"
    )


def _without_remarks(table: Table, context: Context) -> Table:
    """Drop a header that is repeated on each page, and the notes below the table."""
    for at in range(len(table.rows) - 1, -1, -1):
        first, *rest = filter(None, map(str.strip, table.grid.row(table.rows[at])))
        is_total = places.resolve(first) == places.TOTAL
        if not (is_remark(first) or is_total or (not rest and " " in first)):
            break
        context.skipped("footnotes", [first])
        table = replace(table, rows=table.rows[:at])
    return table.keep(table.text(0) != table.header[0]) if table.header[0] else table


def _column(table: Table, name: str, given: str | None) -> pd.Series:
    if (index := _only(table, name)) is None:
        return pd.Series(given or "", table.grid.lines[table.rows], "category")
    return table.text(index).astype("category")


def _read(
    grid: Grid,
    text: pd.Series,
    convert: Callable[[str], object],
    complaint: Callable[[str], str] | None,
) -> pd.Series:
    """Convert each distinct text once, and stop at the first that means nothing."""
    distinct = pd.Categorical([convert(written) for written in text.cat.categories])
    found = pd.Series(distinct.take(text.cat.codes.to_numpy()), text.index)
    if complaint:
        cells.refuse_first(grid, found.isna(), lambda line: complaint(text[line]))
    return found


def _sessions(votes: pd.DataFrame, grid: Grid) -> Iterator[Session]:
    for state, own in votes.groupby("state", observed=True):
        # Some clerks number each bill's roll calls from 1.
        positions, calls = _numbered(own, ["chamber", "date", "roll_call", "bill"])
        first = own.iloc[np.unique(positions, return_index=True)[1]]
        written, cast_by = _numbered(own, ["chamber", "name", "party", "district"])
        seats = [districts.normalize(str(state), each) for each in cast_by.district]
        keys = (
            f"{chamber}|{slug(name)}|{party}|{seat}"
            for chamber, name, party, seat in zip(
                cast_by.chamber, cast_by.name, cast_by.party, seats, strict=True
            )
        )
        parties = [party or None for party in cast_by.party]
        people = roll_calls.people_by_key(
            keys, name=list(cast_by.name), party=parties, district=seats
        )
        voters, choices = people.voter.to_numpy()[written], own.vote.to_numpy(np.int64)
        cast = pd.DataFrame({"call": positions, "voter": voters, "choice": choices}, own.index)
        cells.refuse_first(
            grid,
            cast.duplicated(["call", "voter"]) & ~cast.duplicated(),
            lambda line: (
                f"{votes.name[line]} has already voted otherwise on this roll call. Give each roll "
                "call of a day its own roll_call, and give namesakes their districts."
            ),
        )
        dates, chambers = calls.date.astype("str"), list(calls.chamber)
        span = int(dates.min()[:4]), int(dates.max()[:4])
        yield Session(
            str(state),
            "table",
            grid.place,
            dates,
            chambers,
            positions,
            voters,
            choices,
            people,
            span,
            {name: list(first[name]) for name in ("bill", "title", "question")}
            | {"number": list(first.roll_call)},
        )


def _numbered(votes: pd.DataFrame, key: list[str]) -> tuple[Integers, pd.DataFrame]:
    """Each row's number among the distinct keys, and those keys in order."""
    numbers = votes.groupby(key, observed=True).ngroup().to_numpy()
    return numbers, votes[key].iloc[np.unique(numbers, return_index=True)[1]]


KINDS = (
    replace(roll_calls.kind("vote_table", "a table of votes", refuse_too_long), read_grid=read),
)
