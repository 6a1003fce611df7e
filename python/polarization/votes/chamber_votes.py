"""Each chamber's ideal points as they stood at the end of each year with votes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from polarization.common import sizes
from polarization.common.arrays import Integers
from polarization.common.reference import SIDES
from polarization.votes.flanks import ends_against_middle
from polarization.votes.ideal_points import Ballots, fit

_CHAMBER = ["member_release", "state", "chamber"]
_DAYS = ("first_vote_on", "last_vote_on")
_COLUMNS = {
    **dict.fromkeys([*_CHAMBER, "span", "member_id"], "str"),
    **dict.fromkeys(["year", "votes", "ends_against_middle"], "int32"),
    **dict.fromkeys(["point", "std_error", "unpulled", "unpulled_error"], "float64"),
    **dict.fromkeys(_DAYS, "float64"),
}


@dataclass(frozen=True)
class Voters:
    """A chamber's members who voted, in the order of their ids."""

    member_ids: NDArray[np.object_]
    sides: Integers
    # What the record calls each of them, which has the same order.
    numbers: Integers
    # A member's place above, and a year in which they voted.
    member: Integers
    year: Integers

    @classmethod
    def of(cls, links: pd.DataFrame) -> "Voters":
        numbers, first, member = np.unique(
            links.member_number.to_numpy(), return_index=True, return_inverse=True
        )
        sides = np.array([SIDES.get(party, 0) for party in links.party.to_numpy()[first]])
        return cls(links.member_id.to_numpy()[first], sides, numbers, member, links.year.to_numpy())

    def matrix(self, year: int, roll_calls: pa.Table) -> tuple[Integers, NDArray[np.int8]]:
        """The year's members, and their votes: 1 for yea, -1 for nay and 0 for neither."""
        members = np.unique(self.member[self.year == year])
        # The last row takes the votes of those who are left out.
        votes = np.zeros((len(members) + 1, len(roll_calls)), np.int8)
        for side, sign in (("yeas", 1), ("nays", -1)):
            cast_by = roll_calls[side].combine_chunks()
            rows = pc.index_in(cast_by.flatten(), pa.array(self.numbers[members])).fill_null(-1)
            votes[rows, pc.list_parent_indices(cast_by)] = sign
        return members, votes[:-1]


def by_sitting(record: pa.Table) -> dict[tuple[Any, ...], pa.Table]:
    """The roll calls of each member release, state, chamber and year, always in one order."""
    sitting = [*_CHAMBER, "year"]
    order = record.select([*sitting, "roll_call_id"]).to_pandas().sort_values("roll_call_id")
    record = record.select(["voted_on", "yeas", "nays"]).combine_chunks()
    return {key: record.take(at.to_numpy()) for key, at in order.groupby(sitting).groups.items()}


def place_members(
    roll_calls: pa.Table, links: pd.DataFrame, chambers: pd.DataFrame
) -> pd.DataFrame:
    """A row for each usable year of a chamber, each span, and each member who voted in that span.

    The span `pooled` is the years up to this one. The span `recent` is those of them that the
    member release has not scored. `votes` and their days are a member's in the year itself,
    and `ends_against_middle` counts the chamber's roll calls of that year that were set aside.
    """
    usable = chambers.loc[chambers.reason.isna(), [*_CHAMBER, "year", "is_scored"]]
    links = links.merge(usable)
    held, fits = by_sitting(roll_calls), []
    for key, own in links.groupby(_CHAMBER):
        years = {year: held[*key, year] for year in set(own.year)}
        found = _fits(years, set(own.year[own.is_scored]), Voters.of(own))
        fits += [dict(zip(_CHAMBER, key, strict=True)) | each for each in found]
    sizes = [len(each["point"]) for each in fits]
    columns = {
        name: np.concatenate([[], *map(np.broadcast_to, (each[name] for each in fits), sizes)])
        for name in _COLUMNS
    }
    points = pd.DataFrame(columns).astype(_COLUMNS).dropna(subset="point", ignore_index=True)
    return points.assign(**{name: pd.to_datetime(points[name], unit="D") for name in _DAYS})


def _fits(years: dict[int, pa.Table], scored: set[int], voters: Voters) -> Iterator[dict[str, Any]]:
    ballots: dict[int, Ballots] = {}
    for year in sorted(years):
        members, votes = voters.matrix(year, years[year])
        is_kept = ~ends_against_middle(votes, voters.sides[members])
        ballots[year] = Ballots(members, votes[:, is_kept])
        days = years[year]["voted_on"].cast(pa.int32()).to_numpy()
        first_day, last_day = np.full((2, len(voters.sides)), np.nan)
        cast_on = np.where(votes * is_kept, days, np.nan)
        first_day[members], last_day[members] = (
            np.fmin.reduce(cast_on, 1),
            np.fmax.reduce(cast_on, 1),
        )
        facts = {
            "member_id": voters.member_ids,
            "year": year,
            "votes": np.bincount(members, ballots[year].present.sum(1), len(voters.sides)),
            "first_vote_on": first_day,
            "last_vote_on": last_day,
            "ends_against_middle": (~is_kept).sum(),
        }
        pooled = [then for then in ballots if then > year - sizes.POOLED_YEARS]
        points = fit([ballots[then] for then in pooled], voters.sides)
        yield facts | vars(points) | {"span": "pooled"}
        if year not in scored:
            if scored.intersection(pooled):
                points = fit([ballots[then] for then in pooled if then not in scored], voters.sides)
            yield facts | vars(points) | {"span": "recent"}
