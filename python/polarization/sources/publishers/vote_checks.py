"""Set a file of roll calls against what is stored: is it this state's, and does it add anything?"""

import re
import unicodedata
from functools import cache

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from polarization.common.errors import InputError
from polarization.common.reference import SUFFIXES
from polarization.sources import spells
from polarization.sources.kind import NothingNewError, Reading, Stored

_SESSION = ["state", "publisher", "session"]
# As in int_roll_calls, which chooses among the copies of a session.
_MUCH_SMALLER = 0.9
# Fewer voters prove nothing, and in more years than this a chamber may be made anew.
_FEWEST_VOTERS, _YEARS_APART = 10, 2
_LEAST_KNOWN = 0.4


def refuse_strangers(reading: Reading, stored: Stored) -> list[str]:
    """Refuse a state's votes if few were cast under the surname of anyone who sat there then.

    Votes are counted, not voters, since a scraper may leave hundreds of stray names.
    """
    years = reading.tables["roll_calls"].select(["state", "year"]).to_pandas().drop_duplicates()
    voters = reading.tables["voters"].to_pandas().drop_duplicates(["state", "voter"])
    cast = pc.value_counts(pc.list_flatten(reading.tables["roll_calls"]["yeas"]))
    yeas = pd.Series(cast.field("counts").to_numpy(), cast.field("values").to_numpy())
    voters["votes"] = 1 + voters.voter.map(yeas).fillna(0)
    ours = pc.field("state").isin(years.state.unique().tolist())
    since = int(years.year.min()) - _YEARS_APART
    listed = stored("rosters", ours & (pc.field("year") >= since))
    released = spells.to_years(stored("member_scores", ours & (pc.field("last_year") >= since)))
    members = pd.concat(rows[["state", "year", "name"]] for rows in (listed, released))
    for state, own in voters.groupby("state"):
        sat, voted = members[members.state == state], years.year[years.state == state]
        apart = pd.DataFrame({year: abs(sat.year - year) for year in voted}) <= _YEARS_APART
        if len(own) < _FEWEST_VOTERS or not apart.any().all():
            continue
        surnames = {
            word for name in sat.name[apart.any(axis=1)].unique() for word in _family(name)[-1:]
        }
        is_known = ~own.name.map(_family).map(surnames.isdisjoint)
        if own.votes[is_known].sum() < _LEAST_KNOWN * own.votes.sum():
            raise InputError(
                f"{reading.name}: only {is_known.sum()} of its {len(own)} voters have the surname "
                f"of anyone who sat in {state} around {voted.max()}, so these are not {state}'s "
                "votes. Check the state and the dates."
            )
    return []


@cache
def _family(name: str) -> list[str]:
    """The words that may be a surname: those before the comma, or all."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().replace("'", "")
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]{2,}", plain.partition(",")[0])
    return [word for word in map(str.lower, words) if word not in SUFFIXES]


def compare_copies(reading: Reading, stored: Stored) -> list[str]:
    """Say which of the file's sessions a fuller stored copy will outrank."""
    rows = reading.tables["roll_calls"]
    ours = _sizes(rows.append_column("source_file", pa.repeat("", len(rows))).to_pandas())
    same = [pc.field(name).isin(ours[name].unique().tolist()) for name in _SESSION]
    theirs = _sizes(stored("roll_calls", same[0] & same[1] & same[2]))
    pairs = ours.merge(theirs, on=_SESSION, suffixes=("", "_held"))
    is_early = (pairs.votes < pairs.votes_held) & (pairs.last_day < pairs.last_day_held)
    pairs = pairs[is_early | (pairs.votes < _MUCH_SMALLER * pairs.votes_held)]
    pairs = pairs.sort_values("votes_held").drop_duplicates(_SESSION, keep="last")
    notes = [
        f"Its copy of {pair.state} {pair.session!r} is an early or partial one, with "
        f"{pair.votes:,} yeas and nays where data/raw/{pair.source_file_held} has "
        f"{pair.votes_held:,}, so it displaces nothing."
        for pair in pairs.itertuples()
    ]
    shown = notes[:5] + [f"The same goes for {len(notes) - 5} more."] * (len(notes) > 5)
    if len(notes) == len(ours):
        try:
            refuse_strangers(reading, stored)
        except InputError as refusal:
            raise InputError("\n".join([str(refusal), *shown])) from None
        raise NothingNewError("\n".join(shown))
    return shown


def _sizes(roll_calls: pd.DataFrame) -> pd.DataFrame:
    sized = roll_calls.assign(
        votes=(roll_calls.yeas.map(len) + roll_calls.nays.map(len)).astype("int64"),
        last_day=pd.to_datetime(roll_calls.voted_on),
    )
    copies = sized.groupby([*_SESSION, "source_file"], as_index=False)
    return copies.agg({"votes": "sum", "last_day": "max"})
