"""Tell which of a file's roll calls the store already holds, and give each one a lasting id.

Two copies of one roll call are twins. Publishers share no ids, may date a vote days apart, and may
each list a few voters more or fewer, so twins are found by bill, day and tally. A plain table may
have no bill and only some of the voters, so its twins are found by who voted which way.
"""

import hashlib
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

IDS = pa.schema(
    dict.fromkeys(("state", "publisher", "session"), pa.string())
    | {"roll_call": pa.int32(), "roll_call_id": pa.string(), "is_picked": pa.bool_()}
    # The rest is for the next file to be compared with.
    | {"year": pa.int32(), "voted_on": pa.date32(), "last_day": pa.date32()}
    | dict.fromkeys(("number", "bill", "question"), pa.string())
    | {"yea_votes": pa.int32(), "nay_votes": pa.int32(), "digest": pa.uint64()}
)
PLAIN = "table"
# Maryland's legislative days lag the calendar by up to this many.
MOST_DAYS_APART = 14
# A senate has at most 0.6 of its house's seats, so its vote on a bill is no twin of the house's.
_LEAST_SIZE, _MOST_SHARE_APART = 0.7, 0.1
# A copy with fewer voters than this share of its twin's is the lesser, whoever published it.
_MUCH_SMALLER = 0.9
# The share of voters that may be on different sides: with the same bill, and without.
_MOST_DIFFERING = {True: 0.1, False: 0.03}

# For pairs of roll calls: how many voters both name, and on how many of those they differ.
Compare: TypeAlias = Callable[[pd.DataFrame], tuple[Any, Any]]


def find(new: pd.DataFrame, held: pd.DataFrame, compare: Compare) -> pd.Series:
    """The label in `held` of each of `new`'s roll calls that has a twin. Each has one at most."""
    twins: dict[int, int] = {}
    for key in (["publisher", "session", "number"], ["bill"], ["day"], ["yea_votes", "nay_votes"]):
        is_ours, is_theirs = ~new.index.isin(twins), ~held.index.isin(twins.values())
        if "number" in key:
            is_ours &= (new.publisher != PLAIN).to_numpy()
        elif "yea_votes" in key and not (new.bill[is_ours].hasnans or held.bill[is_theirs].hasnans):
            continue
        columns = list({*key, "day", "year"})
        pairs = _pairs(new[columns][is_ours], held[columns][is_theirs], key)
        if len(pairs) and "number" not in key:
            pairs = pairs.join(new, "label").join(held.add_suffix("_held"), "label_held")
            pairs = _likely(pairs, key, compare)
        taken = set()
        for one, other in zip(pairs.label.tolist(), pairs.label_held.tolist(), strict=True):
            if one not in twins and other not in taken:
                twins[one] = other
                taken.add(other)
    return pd.Series(twins, dtype="int64")


def _pairs(new: pd.DataFrame, held: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """The labels of those that agree in the key and are not far apart in time."""
    ours = new.dropna(subset=key).reset_index(names="label")
    theirs = held[held.year.between(ours.year.min() - 1, ours.year.max() + 1)]
    theirs = theirs.reset_index(names="label").add_suffix("_held")
    pairs = ours.merge(theirs, left_on=key, right_on=[f"{name}_held" for name in key])
    apart = (pairs.day - pairs.day_held).abs()
    is_near = (apart <= MOST_DAYS_APART) | (apart.isna() & (pairs.year == pairs.year_held))
    return pairs[["label", "label_held"]][is_near | ("number" in key)]


def _likely(pairs: pd.DataFrame, key: list[str], compare: Compare) -> pd.DataFrame:
    """The pairs that may be one roll call, the likeliest first."""
    votes, votes_held = (
        pairs.yea_votes + pairs.nay_votes,
        pairs.yea_votes_held + pairs.nay_votes_held,
    )
    pairs = pairs.assign(
        days=(pairs.day - pairs.day_held).abs().fillna(MOST_DAYS_APART),
        tallies=(pairs.yea_votes - pairs.yea_votes_held).abs()
        + (pairs.nay_votes - pairs.nay_votes_held).abs(),
        questions=pairs.question != pairs.question_held,
        is_close=(np.minimum(votes, votes_held) >= _LEAST_SIZE * np.maximum(votes, votes_held))
        & (
            (pairs.yea_votes / votes - pairs.yea_votes_held / votes_held).abs() <= _MOST_SHARE_APART
        ),
        is_plain=(pairs.publisher == PLAIN) | (pairs.publisher_held == PLAIN),
        differing=0,
    )
    pairs = pairs[_may_pair(pairs, key)]
    if pairs.is_plain.any():
        plain = pairs[pairs.is_plain]
        shared, differing = compare(plain)
        fewest = np.minimum(
            plain.yea_votes + plain.nay_votes, plain.yea_votes_held + plain.nay_votes_held
        )
        allowed = np.maximum(1, _MOST_DIFFERING["bill" in key] * shared) * ("yea_votes" not in key)
        # Where the names cannot be compared, the tally must do.
        pairs.loc[plain.index, "is_close"] = np.where(
            shared > fewest / 2, differing <= allowed, plain.tallies == 0
        )
        pairs.loc[plain.index, "differing"] = differing
    order = ["differing", "tallies", "days", "questions", "label", "label_held"]
    return pairs[pairs.is_close].sort_values(order)


def _may_pair(pairs: pd.DataFrame, key: list[str]) -> pd.Series:
    is_rival = pairs.publisher != pairs.publisher_held
    lacks_bill = pairs.bill.isna() | pairs.bill_held.isna()
    is_numbered = (
        pairs.number.notna() & pairs.number_held.notna() & (pairs.number != pairs.number_held)
    )
    # One publisher dates its copies alike, and gives two roll calls two numbers.
    is_other = ~is_rival & (
        (pairs.days > 0) & (pairs.day.notna() | pairs.day_held.notna())
        | is_numbered & (pairs.session == pairs.session_held) & ~(pairs.is_plain & ("bill" in key))
    )
    if "bill" in key:
        return ~is_other
    if "day" in key:
        # Publishers may name a bill differently, as when one is put in its companion's place.
        return ~is_other & (lacks_bill | is_rival & ~pairs.is_plain & (pairs.tallies == 0))
    # A like vote after the other's last day is a new one, as when parties split the same way again.
    is_within = (pairs.day <= pairs.last_day_held) & (
        pairs.day_held <= pairs.last_day + MOST_DAYS_APART
    )
    return is_rival & lacks_bill & is_within


def outranks(new: pd.DataFrame, held: pd.DataFrame) -> pd.Series:
    """Which copies take the place of their twins. The two frames are row for row.

    A plain table displaces nothing but a picked one. Otherwise a much fuller copy wins, then
    LegiScan's, which alone tells all namesakes apart, and then the one made later in the session.
    """
    ours, theirs = _trust(new), _trust(held)
    votes, votes_held = (rows.yea_votes + rows.nay_votes for rows in (new, held))
    is_as_late = ~(new.last_day < held.last_day) | (new.session != held.session)
    is_better = (ours > theirs) | ((ours == theirs) & (new.publisher != PLAIN) & is_as_late)
    is_fuller = (new.publisher != PLAIN) & (votes_held < _MUCH_SMALLER * votes)
    return is_fuller | (is_better & (votes >= _MUCH_SMALLER * votes_held))


def _trust(rows: pd.DataFrame) -> pd.Series:
    return (
        2 - (rows.publisher == PLAIN) - rows.is_picked.astype(int) + (rows.publisher == "legiscan")
    )


def new_ids(rows: pd.DataFrame, taken: set[str]) -> pd.Series:
    """Such as `WY-20260213-HB69-3fa21c`, from facts on which most publishers agree."""
    rows = rows.sort_values(["question", "roll_call"])
    date = pd.to_datetime(rows.day, unit="D").dt
    days = (10_000 * date.year + 100 * date.month + date.day).fillna(rows.year)
    days = days.astype(int).astype("str")
    bills = rows.bill.fillna("").str.replace(r"[^A-Z0-9]", "", regex=True).str[:20]
    stems = (rows.state + "-" + days + "-" + bills).str.rstrip("-")
    ids, repeats = [], dict[tuple[object, ...], int]()
    for facts in zip(stems.tolist(), rows.yea_votes.tolist(), rows.nay_votes.tolist(), strict=True):
        while True:
            repeats[facts] = repeats.get(facts, 0) + 1
            text = f"{facts[1]} {facts[2]} {repeats[facts]}".encode()
            if (
                id_ := f"{facts[0]}-{hashlib.blake2b(text, digest_size=3).hexdigest()}"
            ) not in taken:
                break
        taken.add(id_)
        ids.append(id_)
    return pd.Series(ids, rows.index, "str")
