"""Are a table's seats under the right parties?"""

import pandas as pd
import pyarrow as pa

from polarization.common.errors import InputError
from polarization.common.reference import seed
from polarization.sources.chambers import KEY
from polarization.sources.checks.verdict import Held, Verdict
from polarization.sources.kind import Reading
from polarization.sources.publishers import seats
from polarization.sources.tabular.context import Stated

SEATS = seats.SEATS.append(pa.field("is_user_supplied", pa.bool_()))
# No election since 1975 has moved more than 38% of a chamber's seats from one party to the other.
_WIDEST_SWING = 0.45
_MOST_SHOWN = 10


def check(reading: Reading, stated: Stated, held: Held) -> Verdict:
    stored = held.frame("seats", reading.states).sort_values("precedence", kind="stable")
    known = pd.concat([seed("seat_tally"), stored]).drop_duplicates(KEY, keep="last")
    _refuse_swapped(reading, known)
    rows = reading.tables["seats"]
    supplied = rows.append_column("is_user_supplied", pa.repeat(not stated.is_fetched, len(rows)))
    return Verdict({"seats": supplied}, effect=_effect(reading.rows, known))


def _effect(rows: pd.DataFrame, known: pd.DataFrame) -> list[str]:
    """Each chamber's seats beside those that it had in that year, or else in the last before it."""
    earlier = known.dropna(subset=["democrats", "republicans"]).sort_values("year")
    lines = []
    for state, year, chamber, democrats, republicans in rows.to_numpy()[:_MOST_SHOWN, :5]:
        own = earlier[
            (earlier.state == state) & (earlier.chamber == chamber) & (earlier.year <= year)
        ]
        before = "".join(
            f" Before, in {row.year:.0f}: {row.democrats:.0f} D, {row.republicans:.0f} R."
            for row in own.tail(1).itertuples()
        )
        lines.append(f"{state} {chamber}, {year}: {democrats} D, {republicans} R.{before}")
    return lines + [f"And {len(rows) - _MOST_SHOWN:,} more."] * (len(rows) > _MOST_SHOWN)


def _refuse_swapped(reading: Reading, known: pd.DataFrame) -> None:
    """Refuse a table whose parties are the wrong way round, by the nearest year that we know."""
    ours, theirs = (
        rows[KEY].assign(share=(rows.democrats / (rows.democrats + rows.republicans)).astype(float))
        for rows in (reading.rows, known)
    )
    pairs = ours.dropna().merge(theirs.dropna(), on=["state", "chamber"], suffixes=("", "_known"))
    pairs["apart"] = (pairs.year - pairs.year_known).abs()
    pairs = pairs[pairs.apart <= 2].sort_values("apart", kind="stable").drop_duplicates(KEY)
    is_mirror = (pairs.share + pairs.share_known - 1).abs() < 0.1
    swapped = pairs[is_mirror & ((pairs.share - pairs.share_known).abs() > _WIDEST_SWING)]
    for row in swapped.itertuples():
        raise InputError(
            f"{reading.name}: Democrats have {row.share:.0%} of the {row.state} {row.chamber} in "
            f"{row.year}, and {row.share_known:.0%} in our count for {row.year_known}. Its parties "
            "are swapped: check the headers."
        )
