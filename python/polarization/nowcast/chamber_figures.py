"""From the members' draws to each chamber's figures, draw by draw."""

from dataclasses import dataclass, field, replace

import numpy as np

from polarization.common import sizes
from polarization.common.arrays import Floats
from polarization.common.reference import BOUNDS, SIDES
from polarization.nowcast.legislature import Sitting, unnamed
from polarization.nowcast.measures import CHAMBER, DEMOCRATIC, DISTANCE, GAP, REPUBLICAN, Lineup
from polarization.nowcast.member_draws import MemberDraws
from polarization.nowcast.origin import Members, Origin
from polarization.nowcast.reseating import reseat

_NO_SEATS = np.full(3, np.nan)

Figures = dict[str, Floats]


@dataclass(frozen=True)
class Estimate:
    """A chamber in one year."""

    figures: Figures
    # What is carried from the last published year, where the members did not quite add up to it.
    offsets: dict[str, float]
    evidence: str
    share_scored: float
    # The share of members who came after the origin, and have no score.
    share_guessed: float


@dataclass(frozen=True)
class Chambers:
    origin: Origin
    members: Members
    # Whether to take only the figures that the backtest grades.
    is_brief: bool = False
    _offsets: dict[str, Figures | None] = field(default_factory=dict)

    def estimate(self, sitting: Sitting, rosters_through: int) -> Estimate | None:
        """None where too few of the members can be placed, then or in the last published year."""
        offsets = self.offsets(sitting[0])
        lineup = self.lineup(self.members.current, sitting, rosters_through)
        if offsets is None or lineup is None:
            return None
        figures = self._figures(lineup, sitting[1])
        for name, offset in offsets.items():
            figures[name] = np.maximum(
                figures[name] + offset, 0 if name.endswith("_sd") else -np.inf
            )
        figures[GAP] = figures[REPUBLICAN] - figures[DEMOCRATIC]
        if not self.is_brief:
            figures |= lineup.structure()
        carried = {name: float(offset.mean()) for name, offset in offsets.items()}
        carried[GAP] = carried[REPUBLICAN] - carried[DEMOCRATIC]
        return Estimate(figures, carried, *self._evidence(sitting, rosters_through, lineup))

    def offsets(self, chamber: str) -> Figures | None:
        """Each draw's miss in the last published year.

        The chamber's median has none: where the parties are level, one seat moves it across. Nor
        has the distance, whose miss is mostly that year's own.
        """
        if chamber not in self._offsets:
            self._offsets[chamber] = None
            sitting = chamber, self.origin.last_published.get(chamber, 0)
            if lineup := self.lineup(self.members.released, sitting, sitting[1], is_exact=True):
                published = self.origin.published[sitting]
                self._offsets[chamber] = {
                    name: np.nan_to_num(published[name] - drawn)
                    for name, drawn in lineup.figures(not self.is_brief).items()
                    if name not in (CHAMBER, DISTANCE) and name in published
                }
        return self._offsets[chamber]

    def lineup(
        self, draws: MemberDraws, sitting: Sitting, rosters_through: int, is_exact: bool = False
    ) -> Lineup | None:
        """The roster's members or, for a year with none, those who may follow the last one's.

        Unless it `is_exact`, each draw leaves out a few members, and other ones in each year.
        """
        (chamber, year), origin = sitting, self.origin
        if (plan := origin.state.plans.get(sitting)) is None:
            return None
        seats = plan.seats if year <= rosters_through else _NO_SEATS
        if year > rosters_through or sitting not in origin.state.rosters:
            lineup = self.lineup(draws, (chamber, year - 1), rosters_through, is_exact)
        elif (roster := origin.roster(sitting)) is None:
            return None
        else:
            lineup, plan = origin.seated(draws, roster), replace(plan, turnover=0, swing_sd=0)
            if plan.is_snapshot and not is_exact and np.isnan(seats).all():
                is_unlisted = origin.guesses.dice.shares(roster, "listed", year) < sizes.UNLISTED
                lineup = Lineup(np.where(is_unlisted, np.nan, lineup.scores), lineup.side)
            if np.isnan(seats).all():
                return lineup
        guesses = origin.guesses
        rng = guesses.dice.stream(chamber, year)

        def newcomers(side: int, count: int) -> Floats:
            member = unnamed(side, year - guesses.cutoff)
            own = rng.choice(guesses.own_errors, (guesses.dice.draws, count))
            own *= (side or 1) * guesses.sd[guesses.member == member]
            return draws.scores[:, draws.places(member), None] + own

        return lineup and reseat(lineup, seats, plan.turnover, plan.swing_sd, newcomers, rng)

    def _figures(self, lineup: Lineup, year: int) -> Figures:
        """A party with no member has the median of the newcomer that it would send."""
        figures, draws = lineup.figures(not self.is_brief), self.members.current
        for party, side in SIDES.items():
            member = unnamed(side, year - self.origin.guesses.cutoff)
            notional = draws.scores[:, draws.places(member)]
            median = figures[f"{party}_median"]
            figures[f"{party}_median"] = np.where(np.isnan(median), notional, median)
        return figures

    def _evidence(
        self, sitting: Sitting, rosters_through: int, lineup: Lineup
    ) -> tuple[str, float, float]:
        origin, (chamber, year) = self.origin, sitting
        listed = origin.state.rosters
        last = max(y for own, y in listed if own == chamber and y <= min(year, rosters_through))
        roster = listed[chamber, last]
        is_published = np.isfinite(origin.guesses.scores[roster])
        is_voted = np.isin(roster, self.members.heard.members[self.members.is_voted], kind="table")
        is_scored = is_published | is_voted
        is_early = origin.has_sat[roster]
        has_votes = is_voted.any() and 2 * is_voted.sum() >= (~is_published).sum()
        return (
            "projection" if last < year else "votes" if has_votes else "roster",
            is_scored.mean() * lineup.share_named,
            1 - (is_scored | is_early).mean() * lineup.share_named,
        )


def summarize(drawn: Floats) -> Floats:
    """[row, 2 + bound]: the mean, the standard deviation and `BOUNDS`, from [row, draw].

    Where a seat can tip a median across, its mean can lie outside the quantiles. The bounds take
    it in.
    """
    ordered = np.sort(drawn)
    size = np.isfinite(ordered).sum(axis=1, keepdims=True)
    filled = np.nan_to_num(ordered)
    mean = filled.sum(axis=1, keepdims=True) / np.where(2 * size > drawn.shape[1], size, np.nan)
    sd = np.sqrt(np.nansum((ordered - mean) ** 2, axis=1, keepdims=True) / (size - 1).clip(1))
    place = np.array(list(BOUNDS.values())) * (size - 1).clip(0)
    below = np.take_along_axis(ordered, np.floor(place).astype(int), axis=1)
    above = np.take_along_axis(ordered, np.ceil(place).astype(int), axis=1)
    bounds = below + (above - below) * (place % 1)
    bounds[:, ::2] = np.minimum(bounds[:, ::2], mean)
    bounds[:, 1::2] = np.maximum(bounds[:, 1::2], mean)
    return np.hstack([mean, sd, bounds])
