"""Merge a file's roll calls with the stored ones, one by one."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from polarization.common.errors import InputError
from polarization.sources import chambers
from polarization.sources.checks import twins, voters
from polarization.sources.checks.verdict import Held, Surprise, Verdict
from polarization.sources.kind import Reading
from polarization.sources.tabular.context import Stated

_SESSION = ["state", "publisher", "session"]
# With fewer roll calls, or fewer different tallies, a file could match another year's by chance.
_FEWEST_REDATED, _FEWEST_TALLIES = 10, 5


def check(reading: Reading, stated: Stated, held: Held) -> Verdict:
    """For a file that is not pinned."""
    sat = voters.who_sat(reading, held)
    if Surprise.STRANGERS not in stated.confirmed:
        voters.refuse_strangers(reading, sat)
    one_sided = voters.lacking_a_party(reading, sat)
    verdict = merge(
        reading, stated, held, one_sided, may_refuse=Surprise.DATES not in stated.confirmed
    )
    if not (verdict.unused or _has_quorum(reading.tables["roll_calls"]).any()):
        verdict.unused = (
            "None of its roll calls will count: each has the votes of half its chamber at most, "
            "as a committee's has."
        )
    elif any(verdict.tables["roll_call_ids"]["is_picked"].to_pylist()):
        verdict.notes.append(
            "Its roll calls count toward members' scores, but toward no share of votes, since they "
            "may have been picked. If it has all the floor votes of its days, add it with "
            "--whole-session."
        )
    return verdict


def merge(
    reading: Reading,
    stated: Stated,
    held: Held,
    one_sided: np.ndarray[Any, Any] | None = None,
    may_refuse: bool = False,
) -> Verdict:
    """The roll calls that stand: those that we lack, and those that outrank their twins."""
    new = _outline(reading, stated)
    is_void = pd.Series(False if one_sided is None else one_sided, new.index)
    # Some scrapers write a roll call out once for each version of its bill.
    is_copy = new.number.isna() & new.bill.notna() & new.duplicated([*_SESSION, "digest"])
    new = new[~is_copy]
    stored = _with_days(held.table("roll_call_ids", reading.states))
    stored = stored.sort_values(["precedence", "source_file"], kind="stable")
    stored = stored.drop_duplicates("roll_call_id", keep="last")
    kept, gained, known, changed = [], 0, 0, 0
    places = stored.groupby("state").indices
    for state, own in new.groupby("state"):
        theirs = stored.take(places.get(state, []))
        found = twins.find(own, theirs, _comparer(reading, held)) if len(theirs) else pd.Series()
        ours, others = own.loc[found.index], theirs.loc[found].set_axis(found.index)
        wins = twins.outranks(ours, others) & ~is_void[found.index]
        lacking = own[~own.index.isin(found.index) & ~is_void[own.index]]
        if may_refuse:
            _refuse_redated(lacking, theirs, reading.name)
        kept.append(ours[wins].assign(roll_call_id=others.roll_call_id[wins]))
        taken = set(theirs.roll_call_id.tolist())
        kept.append(lacking.assign(roll_call_id=twins.new_ids(lacking, taken)))
        gained, known = gained + len(lacking), known + len(found)
        changed += int((wins & (ours.digest != others.digest)).sum())
    rows = pd.concat(kept).sort_index()
    rows = rows.assign(voted_on=_dates(rows.day), last_day=_dates(rows.last_day))
    mended = f", of which it gives a better or later copy of {changed:,}" * bool(changed)
    verdict = Verdict(
        {"roll_call_ids": pa.Table.from_pandas(rows, twins.IDS, preserve_index=False)},
        effect=[
            f"Roll calls gained: {gained:,}. Already held: {known:,}{mended}."
            + " It displaces nothing." * bool(known and not changed)
        ],
        counts={"roll calls gained": gained, "roll calls already held": known},
        is_new=bool(gained or changed),
    )
    if void := len(new) - gained - known:
        cause = "a whole party, and so would show a false split: they count toward nothing."
        verdict.left_out.append(f"{void:,} of its {len(new):,} roll calls lack {cause}")
        verdict.unused = verdict.left_out[0] * rows.empty
    return verdict


def _outline(reading: Reading, stated: Stated) -> pd.DataFrame:
    """Each roll call without its lists of voters, but with a digest of all that it says."""
    calls, people = reading.tables["roll_calls"], reading.tables["voters"].to_pandas()
    rows = _with_days(calls.drop_columns(["yeas", "nays"]))
    people = people.drop_duplicates("voter")
    marks = pd.util.hash_pandas_object(people[["voter", "name", "party"]], index=False)
    marks, numbers = np.append(marks, np.uint64(1)), pd.Index(people.voter)
    is_picked = (rows.publisher == twins.PLAIN) & (not stated.is_whole_session)
    said = rows[["day", "chamber", "bill", "title", "question"]].assign(is_picked=is_picked)
    for side in ("yea", "nay"):
        lists = calls[f"{side}s"].combine_chunks()
        rows[f"{side}_votes"] = counts = pc.list_value_length(lists).to_numpy()
        sums = np.append(
            np.uint64(0), marks[numbers.get_indexer(lists.flatten().to_numpy())].cumsum()
        )
        said[side] = sums[counts.cumsum()] - sums[counts.cumsum() - counts]
    return rows[[*_SESSION, "roll_call", "year", "day", "number", "bill", "question"]].assign(
        yea_votes=rows.yea_votes,
        nay_votes=rows.nay_votes,
        is_picked=is_picked,
        last_day=rows.groupby(_SESSION).day.transform("max"),
        digest=pd.util.hash_pandas_object(said, index=False),
    )


def _with_days(rows: pa.Table) -> pd.DataFrame:
    """Dates as counts of days, which subtract."""
    names = [name for name in ("voted_on", "last_day") if name in rows.column_names]
    frame: pd.DataFrame = rows.drop_columns(names).combine_chunks().to_pandas()
    for name in names:
        days = rows[name].cast(pa.int32()).cast(pa.float64()).to_numpy()
        frame["day" if name == "voted_on" else name] = days
    return frame


def _dates(days: pd.Series) -> pd.Series:
    return pd.to_datetime(days, unit="D")


def _comparer(reading: Reading, held: Held) -> Callable[[pd.DataFrame], tuple[Any, Any]]:
    def compare(pairs: pd.DataFrame) -> tuple[Any, Any]:
        state = [pairs.state.iloc[0]]
        files = pc.field("source_file").isin(pairs.source_file_held.unique().tolist())
        sessions = files & pc.field("session").isin(pairs.session_held.unique().tolist())
        numbers = pc.field("roll_call").isin(pairs.roll_call_held.unique().tolist())
        calls = held.table("roll_calls", state, sessions & numbers)
        keys = zip(
            *(calls[n].to_pylist() for n in ("source_file", "session", "roll_call")), strict=True
        )
        theirs = dict(
            zip(keys, voters.sides(calls, held.table("voters", state, sessions)), strict=True)
        )
        labels = pairs.label.unique()
        own = reading.tables["roll_calls"].take(labels)
        ours = dict(zip(labels, voters.sides(own, reading.tables["voters"]), strict=True))
        counts = []
        for row in pairs[
            ["label", "source_file_held", "session_held", "roll_call_held"]
        ].to_numpy():
            (yeas, nays), (yeas_held, nays_held) = ours[row[0]], theirs[tuple(row[1:])]
            differing = len(yeas & nays_held) + len(nays & yeas_held)
            counts.append((differing + len(yeas & yeas_held) + len(nays & nays_held), differing))
        shared, differing = np.array(counts).T
        return shared, differing

    return compare


def _refuse_redated(new: pd.DataFrame, held: pd.DataFrame, name: str) -> None:
    """Stored votes under other dates have the same tallies, all the same number of days away."""
    tally = ["yea_votes", "nay_votes"]
    ours, theirs = (
        rows.loc[(rows[tally] > 0).all(axis=1), ["day", *tally]].dropna().drop_duplicates()
        for rows in (new, held)
    )
    if len(ours) < _FEWEST_REDATED:
        return
    pairs = ours.reset_index().merge(theirs, on=tally, suffixes=("", "_held"))
    pairs["shift"] = pairs.day - pairs.day_held
    pairs = pairs[pairs["shift"].abs() > twins.MOST_DAYS_APART]
    for shift in pairs["shift"].mode()[:1]:
        # A leap day makes a year one day longer for some.
        alike = pairs[(pairs["shift"] - shift).abs() <= 1].drop_duplicates("index")
        if len(alike) > 0.6 * len(ours) and len(alike[tally].drop_duplicates()) >= _FEWEST_TALLIES:
            years = [_dates(alike[day]).dt.year.mode()[0] for day in ("day", "day_held")]
            raise InputError(
                f"{name}: most of its roll calls of {years[0]} have the tallies of stored ones of "
                f"{years[1]}, {abs(shift):.0f} days away, so they are the same votes under other "
                f"dates. Check the dates. {Surprise.DATES.way_out}"
            )


def _has_quorum(calls: pa.Table) -> pd.Series:
    """Where the chamber is not given, a quorum of the senate will do."""
    rows = calls.select(["state", "chamber", "year"]).to_pandas().fillna({"chamber": "senate"})
    seats = [chambers.size(*row) or 0 for row in rows.to_numpy()]
    votes = pc.add(*(pc.list_value_length(calls[side]) for side in ("yeas", "nays")))
    return pd.Series(2 * votes.to_numpy() > seats)
