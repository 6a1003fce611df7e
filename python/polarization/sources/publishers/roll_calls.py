"""What the publishers of roll calls share: the two tables that a session becomes, and its checks.

A roll call is one row, with its yeas and its nays as sorted lists of voters, so that SQL can set
most roll calls aside without looking at a single vote. A voter's number is the same in all of a
publisher's sessions.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from polarization.arrays import Integers
from polarization.errors import InputError
from polarization.sources import archives
from polarization.sources.kind import Kind, Reading, Rows
from polarization.sources.tabular import cells, places
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import Grid

YEA, NAY, NEITHER = 1, 2, 3
# Open States' words for a vote.
OPTIONS = {"yes": YEA, "no": NAY} | dict.fromkeys(
    ("absent", "abstain", "not voting", "paired", "excused", "other"), NEITHER
)

_SESSION = {"state": pa.string(), "publisher": pa.string(), "session": pa.string()}
ROLL_CALLS = pa.schema(
    _SESSION
    | {"roll_call": pa.int32(), "year": pa.int32(), "voted_on": pa.date32()}
    | {"chamber": pa.string(), "yeas": pa.list_(pa.int64()), "nays": pa.list_(pa.int64())}
)
VOTERS = pa.schema(
    _SESSION
    | {"voter": pa.int64(), "openstates_id": pa.string(), "name": pa.string(), "party": pa.string()}
    | {"district": pa.string()}
)
_CHAMBERS = {
    **dict.fromkeys(("house", "assembly", "lower", "h", "a"), "house"),
    **dict.fromkeys(("senate", "upper", "s"), "senate"),
}
# A zip's first header, then a state's folder or the note with which Open States begins.
_FIRST_ENTRY = re.compile(rb"PK\x03\x04.{26}([A-Za-z]{2}/|README)", re.DOTALL)
_CONGRESS = ("us", "usa")
_FIRST_PLAUSIBLE_YEAR = 1990


class NoVotesError(InputError):
    """A sound file of a session in which no votes were recorded."""


@dataclass(frozen=True)
class Session:
    """A session as its publisher gives it."""

    state: str
    name: str
    # What messages call its table of roll calls.
    place: str
    # For each roll call, as written and indexed by row.
    dates: pd.Series
    chambers: Sequence[str]
    # For each vote: its roll call's position above, who cast it, and YEA, NAY or another code.
    positions: Integers
    voters: Integers
    choices: Integers
    # `voter`, `openstates_id`, `name`, `party` and `district`.
    people: pd.DataFrame
    # The first and last year, where the session's name gives them.
    span: tuple[int, int] | None = None


def kind(
    name: str,
    title: str,
    read: Callable[[Path, Context], Rows | None],
    content_hash: Callable[[Path, str], str] | None = None,
) -> Kind:
    """A kind of file that holds roll calls."""
    return Kind(
        name,
        title,
        "votes",
        {"roll_calls": ROLL_CALLS, "voters": VOTERS},
        read_path=read,
        preview=_counts,
        summary=_summary,
        is_optional=True,
        content_hash=content_hash,
    )


def zipped_paths(path: Path, context: Context) -> list[str]:
    """The paths in a zip, and none for another file. A broken one is ours if it opens like ours."""
    try:
        return list(archives.paths(path, context.place)) if archives.is_zip(path) else []
    except InputError:
        with path.open("rb") as file:
            if _FIRST_ENTRY.match(file.read(64)):
                raise
        return []


def state_of(folder: str, context: Context) -> str:
    """The state that a folder is named for."""
    state = places.resolve(folder)
    if folder.lower() in _CONGRESS:
        cause = "these are the votes of Congress"
    elif state in (None, places.NOT_A_STATE, places.TOTAL):
        cause = f"these are the votes of {folder!r}, which is not a state"
    else:
        return str(state)
    raise InputError(f"{context.place}: {cause}. Bring a session of a state's legislature.")


@contextmanager
def laid_out_as(publisher: str, place: str) -> Iterator[None]:
    """Turn whatever a JSON document of another shape raises into a message."""
    try:
        yield
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise InputError(
            f"{place}: this is cut off, or is not laid out as {publisher} writes it "
            f"({type(error).__name__}: {str(error)[:80]}). Download it again."
        ) from error


def people(voters: Iterable[int], **known: Sequence[str | None]) -> pd.DataFrame:
    """A session's `people`. What is not known of them is null."""
    unknown = dict.fromkeys(("openstates_id", "party", "district"))
    return pd.DataFrame({"voter": np.fromiter(voters, np.int64)} | unknown | known)


def people_by_key(keys: Iterable[str], **known: Sequence[str | None]) -> pd.DataFrame:
    """For a publisher that does not number its voters. A key has the same number in every file."""
    digests = (hashlib.blake2b(key.encode(), digest_size=7).digest() for key in keys)
    return people(map(int.from_bytes, digests), **known)


def tables(publisher: str, sessions: Iterable[Session], context: Context) -> dict[str, pa.Table]:
    """The sessions' roll calls and voters. A file with no yea or nay in it is refused."""
    roll_calls, voters = [], []
    for session in sessions:
        if len(found := _roll_calls(session, context)):
            key = {"state": session.state, "publisher": publisher, "session": session.name}
            roll_calls.append(_keyed(found, key, ROLL_CALLS))
            voters.append(_keyed(pa.table(_voters(session, context)), key, VOTERS))
    if not roll_calls:
        raise NoVotesError(
            f"{context.place}: this session has no recorded votes, so there is nothing to add."
        )
    return {"roll_calls": pa.concat_tables(roll_calls), "voters": pa.concat_tables(voters)}


def _voters(session: Session, context: Context) -> pd.DataFrame:
    """The people who voted, which leaves out the committees that LegiScan lists as people."""
    voters = pd.unique(session.voters)
    people = session.people[session.people.voter.isin(voters)].drop_duplicates("voter")
    if not (people.name != "").any():
        raise InputError(f"{context.place}: none of its voters has a name. Download it again.")
    if unnamed := len(voters) - len(people):
        context.note(f"Voters of {session.state} {session.name!r} with no name: {unnamed:,}.")
    return people.sort_values("voter")


def _keyed(rows: pa.Table, key: dict[str, str], schema: pa.Schema) -> pa.Table:
    for name, value in key.items():
        rows = rows.append_column(name, pa.repeat(value, len(rows)))
    return rows.select(schema.names).cast(schema)


def _roll_calls(session: Session, context: Context) -> pa.Table:
    days, years = _dated(session, context)
    chambers = [_CHAMBERS.get(chamber.strip().lower()) for chamber in session.chambers]
    yeas, nays = _side(session, YEA), _side(session, NAY)
    rows = pa.table(
        {
            "roll_call": np.arange(len(days)),
            "year": years,
            "voted_on": days,
            "chamber": ["senate"] * len(days) if session.state == "NE" else chambers,
            "yeas": yeas,
            "nays": nays,
        }
    )
    has_votes = np.diff(yeas.offsets) + np.diff(nays.offsets) > 0
    return rows.filter(has_votes & years.is_valid().to_numpy(zero_copy_only=False))


def _side(session: Session, choice: int) -> pa.ListArray:
    """For each roll call, the sorted voters who made this choice, each once."""
    chosen = session.choices == choice
    ranks, voters = pd.factorize(session.voters[chosen], sort=True)
    votes = np.sort(session.positions[chosen] * len(voters) + ranks)
    positions, ranks = np.divmod(votes[np.diff(votes, prepend=-1) > 0], max(len(voters), 1))
    starts = np.searchsorted(positions, np.arange(len(session.dates) + 1))
    return pa.ListArray.from_arrays(starts.astype(np.int32), voters[ranks])


def _dated(session: Session, context: Context) -> tuple[pa.Array, pa.Array]:
    """Each roll call's date, null if it is junk, and its year.

    An undated roll call counts in the session's last year, so that it is never used too early.
    """
    written = session.dates[~session.dates.str.fullmatch(r"[\W0]*")]
    days = cells.dates(Grid.from_rows(session.place, []), written).reindex(session.dates.index)
    years = np.array([day.year if isinstance(day, date) else 0 for day in days], dtype=np.int64)
    is_dated = (years >= _FIRST_PLAUSIBLE_YEAR) & (years <= date.today().year + 1)
    if session.span:
        # A legislature may meet in the December before its first year, or the January after.
        is_dated &= (years >= session.span[0] - 1) & (years <= session.span[1] + 1)
    elif is_dated.any():
        is_dated &= np.abs(years - np.median(years[is_dated])) <= 2
    last = session.span[1] if session.span else years[is_dated].max(initial=0)
    if undated := np.count_nonzero(~is_dated):
        fate = f"counted in {last}" if last else "left out"
        context.note(
            f"Roll calls of {session.state} {session.name!r} with no usable date, {fate}: "
            f"{undated:,}."
        )
    years = np.where(is_dated, years, last)
    return pa.array(days.to_numpy(), pa.date32(), mask=~is_dated), pa.array(years, mask=years == 0)


def span_of(session: str) -> tuple[int, int] | None:
    """The years that open a name such as `2023-2024_Regular_Session`."""
    years = re.match(r"(\d{4})-(\d{4})", session)
    return (int(years[1]), int(years[2])) if years else None


def _counts(reading: Reading) -> pd.DataFrame:
    keys = ["state", "year", "chamber"]
    rows = reading.tables["roll_calls"].select(keys).to_pandas().fillna({"chamber": "unstated"})
    return rows.groupby(keys).size().reset_index(name="roll_calls")


def _summary(reading: Reading) -> list[str]:
    counts = _counts(reading)
    states = counts.state.unique()
    by_chamber = counts.groupby("chamber").roll_calls.sum()
    return [
        (f"State: {states[0]}." if len(states) == 1 else f"States: {', '.join(states)}.")
        + f" Years: {', '.join(map(str, sorted(counts.year.unique())))}.",
        f"Roll calls: {by_chamber.sum():,} "
        f"({', '.join(f'{chamber} {count:,}' for chamber, count in by_chamber.items())}), "
        "committee votes included.",
    ]
