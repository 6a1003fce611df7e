"""Each chamber's ideal points as they stood at the end of each year with votes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from polarization.common.arrays import Integers
from polarization.common.reference import SIDES
from polarization.votes.flanks import ends_against_middle
from polarization.votes.ideal_points import Ballots, fit

# A fit pools this many years, which is as far as an estimate runs past the published scores.
POOLED_YEARS = 8
_CHAMBER = ["member_release", "state", "chamber"]
_COLUMNS = {
    **dict.fromkeys([*_CHAMBER, "span", "member_id"], "str"),
    **dict.fromkeys(["year", "votes", "ends_against_middle"], "int32"),
    **dict.fromkeys(["point", "std_error", "unpulled", "unpulled_error"], "float64"),
    "last_vote_on": "float64",
}


@dataclass(frozen=True)
class Voters:
    """A chamber's linked voters, with its members numbered in the order of their ids."""

    member_ids: NDArray[np.object_]
    sides: Integers
    # For each link.
    year: Integers
    publisher: NDArray[np.object_]
    voter: Integers
    member: Integers

    @classmethod
    def of(cls, links: pd.DataFrame) -> "Voters":
        member_ids, first, member = np.unique(
            links.member_id.to_numpy(), return_index=True, return_inverse=True
        )
        sides = np.array([SIDES.get(party, 0) for party in links.party.to_numpy()[first]])
        year, publisher, voter = (links[name].to_numpy() for name in ("year", "publisher", "voter"))
        return cls(member_ids, sides, year, publisher, voter, member)

    def matrix(self, year: int, roll_calls: pa.Table) -> tuple[Integers, NDArray[np.int8]]:
        """The year's members, and their votes: 1 for yea, -1 for nay and 0 for neither."""
        members = np.unique(self.member[self.year == year])
        # The last row takes the votes of those who are not linked.
        votes = np.zeros((len(members) + 1, len(roll_calls)), np.int8)
        for publisher in set(self.publisher):
            links = (self.year == year) & (self.publisher == publisher)
            rows = np.append(np.searchsorted(members, self.member[links]), len(members))
            theirs = np.flatnonzero(roll_calls["publisher"].to_numpy() == publisher)
            for side, sign in (("yeas", 1), ("nays", -1)):
                cast_by = roll_calls[side].combine_chunks().take(theirs)
                found = pc.index_in(cast_by.flatten(), pa.array(self.voter[links])).fill_null(-1)
                # A member listed on both sides ends at 0.
                votes[rows[found], theirs[pc.list_parent_indices(cast_by)]] += sign
        return members, votes[:-1]


def by_sitting(roll_calls: pa.Table) -> dict[tuple[Any, ...], pa.Table]:
    """The roll calls of each state, chamber and year, always in one order."""
    sitting, order = ["state", "chamber", "year"], ["publisher", "session", "roll_call"]
    rows = roll_calls.select(sitting + order).to_pandas().sort_values(order).groupby(sitting).groups
    roll_calls = roll_calls.select(["publisher", "voted_on", "yeas", "nays"]).combine_chunks()
    return {key: roll_calls.take(at.to_numpy()) for key, at in rows.items()}


def place_members(
    roll_calls: pa.Table, links: pd.DataFrame, chambers: pd.DataFrame
) -> pd.DataFrame:
    """A row for each usable year of a chamber, each span, and each member who voted in that span.

    The span `pooled` is the years up to this one. The span `recent` is those of them that the
    member release has not scored. `votes` and `last_vote_on` are a member's in the year itself,
    and `ends_against_middle` counts the chamber's roll calls of that year that were set aside.
    """
    usable = chambers.loc[chambers.reason.isna(), [*_CHAMBER, "year", "is_scored"]]
    links = links.dropna(subset="member_id").merge(usable)
    held, fits = by_sitting(roll_calls), []
    for key, own in links.groupby(_CHAMBER):
        years = {year: held[*key[1:], year] for year in set(own.year)}
        found = _fits(years, set(own.year[own.is_scored]), Voters.of(own))
        fits += [dict(zip(_CHAMBER, key, strict=True)) | each for each in found]
    sizes = [len(each["point"]) for each in fits]
    columns = {
        name: np.concatenate([[], *map(np.broadcast_to, (each[name] for each in fits), sizes)])
        for name in _COLUMNS
    }
    points = pd.DataFrame(columns).astype(_COLUMNS).dropna(subset="point", ignore_index=True)
    return points.assign(last_vote_on=pd.to_datetime(points.last_vote_on, unit="D"))


def _fits(years: dict[int, pa.Table], scored: set[int], voters: Voters) -> Iterator[dict[str, Any]]:
    ballots: dict[int, Ballots] = {}
    for year in sorted(years):
        members, votes = voters.matrix(year, years[year])
        is_kept = ~ends_against_middle(votes, voters.sides[members])
        ballots[year] = Ballots(members, votes[:, is_kept])
        days = years[year]["voted_on"].cast(pa.int32()).to_numpy()
        last_day = np.full(len(voters.sides), np.nan)
        last_day[members] = np.fmax.reduce(np.where(votes * is_kept, days, np.nan), axis=1)
        facts = {
            "member_id": voters.member_ids,
            "year": year,
            "votes": np.bincount(members, ballots[year].present.sum(1), len(voters.sides)),
            "last_vote_on": last_day,
            "ends_against_middle": (~is_kept).sum(),
        }
        pooled = [then for then in ballots if then > year - POOLED_YEARS]
        points = fit([ballots[then] for then in pooled], voters.sides)
        yield facts | vars(points) | {"span": "pooled"}
        if year not in scored:
            if scored.intersection(pooled):
                points = fit([ballots[then] for then in pooled if then not in scored], voters.sides)
            yield facts | vars(points) | {"span": "recent"}
