"""What the publishers of roll calls share: the two tables that a session becomes, and its checks.

A roll call is one row, with its yeas and its nays as sorted lists of voters, so that SQL can set
most roll calls aside without looking at a single vote. A voter's number is the same in all of a
publisher's sessions.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from polarization.common import names
from polarization.common.arrays import Integers
from polarization.common.errors import InputError
from polarization.sources.chambers import NONPARTISAN
from polarization.sources.kind import Kind, Reading, Rows
from polarization.sources.tabular import cells
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import Grid

YEA, NAY, NEITHER = 1, 2, 3
# Open States' words for a vote.
OPTIONS = {"yes": YEA, "no": NAY} | dict.fromkeys(
    ("absent", "abstain", "not voting", "paired", "excused", "other"), NEITHER
)

_SESSION = {"state": pa.string(), "publisher": pa.string(), "session": pa.string()}
# What a publisher may say of a roll call. `number` is its own id for it, where that is lasting.
LABELS = dict.fromkeys(("number", "bill", "title", "question", "result", "url"), pa.string()) | {
    "stated_yeas": pa.int32(),
    "stated_nays": pa.int32(),
}
ROLL_CALLS = pa.schema(
    _SESSION
    | {"roll_call": pa.int32(), "year": pa.int32(), "voted_on": pa.date32()}
    | {"chamber": pa.string(), "yeas": pa.list_(pa.int64()), "nays": pa.list_(pa.int64())}
    # Everyone on the roll, those who did not vote included.
    | {"listed": pa.int32()}
    | LABELS
)
VOTERS = pa.schema(
    _SESSION
    | {"voter": pa.int64(), "openstates_id": pa.string(), "name": pa.string(), "party": pa.string()}
    | {"district": pa.string()}
    # The person's ids in other registers, as a JSON object.
    | {"other_ids": pa.string()}
)
_SOURCES = {"roll_calls": ROLL_CALLS, "voters": VOTERS}
_CHAMBERS = {
    **dict.fromkeys(("house", "assembly", "lower", "h", "a"), "house"),
    **dict.fromkeys(("senate", "upper", "s"), "senate"),
}
_FIRST_PLAUSIBLE_YEAR = 1990
_MOST_UNNAMED = 0.1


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
    # Any of LABELS, for each roll call and as written.
    labels: Mapping[str, Sequence[Any]] = field(default_factory=dict)


def kind(
    name: str,
    title: str,
    read: Callable[[Path, Context], Rows | None] | None,
    content_hash: Callable[[Path, str], str] | None = None,
) -> Kind:
    """A kind of file that holds roll calls."""
    return Kind(
        name,
        title,
        "votes",
        _SOURCES,
        read_path=read,
        preview=_counts,
        summary=_summary,
        join=_join,
        content_hash=content_hash,
    )


def people(voters: Iterable[int], **known: Sequence[str | None]) -> pd.DataFrame:
    """A session's `people`. What is not known of them is null."""
    unknown = dict.fromkeys(("openstates_id", "party", "district", "other_ids"))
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
    if (unnamed := len(voters) - len(people)) > _MOST_UNNAMED * len(voters):
        raise InputError(
            f"{context.place}: its list of people is cut short, and lacks {unnamed:,} of the "
            f"{len(voters):,} who voted. Download it again."
        )
    if unnamed:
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
            "chamber": ["senate"] * len(days) if session.state == NONPARTISAN else chambers,
            "yeas": yeas,
            "nays": nays,
            "listed": np.bincount(session.positions, minlength=len(days)),
        }
        | _labels(session, len(days))
    )
    has_votes = np.diff(yeas.offsets) + np.diff(nays.offsets) > 0
    return rows.filter(has_votes & years.is_valid().to_numpy(zero_copy_only=False))


def _labels(session: Session, count: int) -> dict[str, pa.Array]:
    tidy: dict[str, Callable[[Any], Any]] = {
        "bill": bill_number,
        "url": _address,
        "result": _result,
    }
    found = {}
    for name, kind_ in LABELS.items():
        written = session.labels.get(name, [None] * count)
        if kind_ == pa.string():
            clean = cache(tidy.get(name, names.printable))
            written = [(clean(str(text)) or None) if text else None for text in written]
        found[name] = pa.array(written, kind_)
    # A tally of nothing is one that the publisher left blank.
    is_blank = pc.equal(pc.add(found["stated_yeas"], found["stated_nays"]), 0).fill_null(True)
    return found | {
        side: pc.if_else(is_blank, None, found[side]) for side in ("stated_yeas", "stated_nays")
    }


@lru_cache(1 << 15)
def bill_number(text: str) -> str:
    """`H.B. 0069` is HB69. Colorado's `HB 23-1001` is HB1001, as LegiScan has it."""
    plain = re.sub(r"[\s.]", "", names.printable(text).upper())
    return re.sub(r"^([A-Z]+)-?(?:\d\d[A-Z]?-(?=\d{3}))?0*(?=\d)", r"\1", plain)


def _address(text: str) -> str | None:
    return text.strip() if re.fullmatch(r"(?i)https?://[!-~]+", text.strip()) else None


def _result(text: str) -> str | None:
    return {"pass": "passed", "fail": "failed"}.get(text[:4].lower())


def _join(parts: list[Any]) -> Rows:
    """Several tables' or publishers' rows as one file's. A session may be in more than one."""
    calls, voters = (pa.concat_tables(part[name] for part in parts) for name in _SOURCES)
    calls = calls.set_column(3, ROLL_CALLS.field("roll_call"), [np.arange(len(calls), dtype="i4")])
    is_repeat = voters.select([*_SESSION, "voter"]).to_pandas().duplicated().to_numpy()
    return {"roll_calls": calls, "voters": voters.filter(~is_repeat)}


def _side(session: Session, choice: int) -> pa.ListArray:
    """For each roll call, the sorted voters who made this choice, each once."""
    chosen = session.choices == choice
    ranks, voters = pd.factorize(session.voters[chosen], sort=True)
    votes = np.sort(session.positions[chosen] * len(voters) + ranks)
    positions, ranks = np.divmod(votes[np.diff(votes, prepend=-1) > 0], max(len(voters), 1))
    starts = np.searchsorted(positions, np.arange(len(session.dates) + 1))
    return pa.ListArray.from_arrays(starts.astype(np.int32), voters[ranks])


def is_plausible(year: int) -> bool:
    return _FIRST_PLAUSIBLE_YEAR <= year <= date.today().year + 1


def _dated(session: Session, context: Context) -> tuple[pa.Array, pa.Array]:
    """Each roll call's date, null if it is junk, and its year.

    An undated roll call counts in the session's last year, so that it is never used too early.
    """
    written = session.dates[~session.dates.str.fullmatch(r"[\W0]*")]
    days = cells.dates(Grid.from_rows(session.place, []), written).reindex(session.dates.index)
    years = np.array([day.year if isinstance(day, date) else 0 for day in days], dtype=np.int64)
    is_dated = np.isin(years, list(filter(is_plausible, np.unique(years))))
    first, last = session.span or (0, 0)
    # A legislature may meet in the December before its first year, or the January after.
    is_in_span = (years >= first - 1) & (years <= last + 1)
    if is_plausible(first) and 2 * (is_dated & is_in_span).sum() >= is_dated.sum():
        is_dated &= is_in_span
    else:
        if is_dated.any():
            is_dated &= np.abs(years - np.quantile(years[is_dated], 0.5, method="lower")) <= 2
        last = years[is_dated].max(initial=0)
        if session.span and not last:
            raise InputError(
                f"{context.place}: neither the name of the session {session.name!r} nor its roll "
                "calls give a year in which it can have met. Check the dates."
            )
        if session.span:
            context.note(f"Took the votes' own dates, which do not fit the name {session.name!r}.")
    if undated := np.count_nonzero(~is_dated):
        fate = f"counted in {last}" if last else "left out"
        context.note(
            f"Roll calls of {session.state} {session.name!r} with no usable date, {fate}: "
            f"{undated:,}."
        )
    years = np.where(is_dated, years, last)
    return pa.array(days.to_numpy(), pa.date32(), mask=~is_dated), pa.array(years, mask=years == 0)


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


MIXED = kind("mixed_votes", "roll calls from several publishers", None)
