"""Set a file's voters against those who sat, by surname alone. `people/` links them one by one."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from polarization.common import clerks
from polarization.common.errors import InputError
from polarization.sources import chambers, spells
from polarization.sources.checks.twins import PLAIN
from polarization.sources.checks.verdict import Held, Surprise
from polarization.sources.kind import Reading

# Fewer voters prove nothing, and in more years than this a chamber may be made anew.
_FEWEST_VOTERS, _YEARS_APART = 10, 2
_LEAST_KNOWN = 0.4
# A newcomer may have the surname of someone from the other party, so a party is never quite absent.
_LEAST_OF_A_PARTY = 0.2


def who_sat(reading: Reading, held: Held) -> pd.DataFrame:
    """`state, year, chamber, name, party`, from some years before the votes."""
    since = pc.min(reading.tables["roll_calls"]["year"]).as_py() - 2 * _YEARS_APART
    listed = held.frame("rosters", reading.states, pc.field("year") >= since)
    listed = listed[listed.precedence == listed.groupby(chambers.KEY).precedence.transform("max")]
    released = held.frame("member_scores", reading.states, pc.field("last_year") >= since)
    columns = [*chambers.KEY, "name", "party"]
    released = spells.to_years(released)[columns].drop_duplicates()
    is_listed = released.merge(listed[chambers.KEY].drop_duplicates(), "left", indicator="found")
    return pd.concat([listed[columns], released[(is_listed.found != "both").to_numpy()]])


def refuse_strangers(reading: Reading, members: pd.DataFrame) -> None:
    """Refuse a state's votes if few were cast under the surname of anyone who sat there then.

    Votes are counted, not voters, since a scraper may leave hundreds of stray names.
    """
    years = reading.tables["roll_calls"].select(["state", "year"]).to_pandas().drop_duplicates()
    voters = reading.tables["voters"].to_pandas().drop_duplicates(["state", "voter"])
    cast = pc.value_counts(pc.list_flatten(reading.tables["roll_calls"]["yeas"]))
    yeas = pd.Series(cast.field("counts").to_numpy(), cast.field("values").to_numpy())
    voters["votes"] = 1 + voters.voter.map(yeas).fillna(0)
    for state, own in voters.groupby("state"):
        sat, voted = members[members.state == state], years.year[years.state == state]
        apart = pd.DataFrame({year: abs(sat.year - year) for year in voted}) <= _YEARS_APART
        if len(own) < _FEWEST_VOTERS or not apart.any().all():
            continue
        near = sat.name[apart.any(axis=1).to_numpy()].unique()
        surnames = frozenset[str]().union(*map(clerks.surnames, near))
        is_known = ~own.name.map(clerks.surnames).map(surnames.isdisjoint)
        if own.votes[is_known].sum() < _LEAST_KNOWN * own.votes.sum():
            raise InputError(
                f"{reading.name}: only {is_known.sum()} of its {len(own)} voters have the surname "
                f"of anyone who sat in {state} around {voted.max()}, so these are not {state}'s "
                f"votes. Check the state and the dates. {Surprise.STRANGERS.way_out}"
            )


def lacking_a_party(reading: Reading, members: pd.DataFrame) -> np.ndarray[Any, Any]:
    """Which roll calls of a plain table have a quorum, and next to nobody from one major party."""
    calls, people = reading.tables["roll_calls"], reading.tables["voters"].to_pandas()
    rows = calls.select([*chambers.KEY, "publisher"]).to_pandas()
    is_lacking = np.zeros(len(rows), bool)
    people = people.drop_duplicates(["state", "voter"])
    for (state, year, chamber), own in rows[rows.publisher == PLAIN].groupby(chambers.KEY):
        sat = members[(members.state == state) & (members.chamber == chamber)]
        sat = sat[sat.year == min(sat.year, key=lambda other: abs(other - year), default=0)]
        sizes = Counter(sat.party[sat.party.isin(chambers.MAJOR)])
        parties = _parties(people[people.state == state], sat)
        listed = calls.take(own.index.to_numpy()).select(["yeas", "nays"]).to_pylist()
        for at, call in zip(own.index, listed, strict=True):
            cast = Counter(map(parties.get, call["yeas"] + call["nays"]))
            shares = [cast[party] / size for party, size in sizes.items()]
            is_lacking[at] = min(shares, default=1) < _LEAST_OF_A_PARTY and max(shares) > 0.5
    return is_lacking


def _parties(voters: pd.DataFrame, sat: pd.DataFrame) -> dict[int, object]:
    """As the table gives it, or else that of all who sat under the voter's surname."""
    by_surname: dict[str, set[str]] = {}
    for name, party in sat[["name", "party"]].to_numpy():
        for surname in clerks.surnames(name):
            by_surname.setdefault(surname, set()).add(party)
    found = {}
    for voter, name, party in voters[["voter", "name", "party"]].to_numpy():
        theirs = set[str]().union(*(by_surname.get(each, ()) for each in clerks.surnames(name)))
        found[voter] = party if pd.notna(party) else theirs.pop() if len(theirs) == 1 else None
    return found


def sides(calls: pa.Table, voters: pa.Table) -> Iterator[tuple[set[str], set[str]]]:
    """The surnames of each roll call's yeas and nays, but for those that are on both sides."""
    names = zip(voters["voter"].to_pylist(), voters["name"].to_pylist(), strict=True)
    surnames = {voter: clerks.readings(name)[0].surname for voter, name in names}
    for lists in zip(calls["yeas"].to_pylist(), calls["nays"].to_pylist(), strict=True):
        yeas, nays = ({surnames.get(voter, "") for voter in side} - {""} for side in lists)
        yield yeas - nays, nays - yeas
