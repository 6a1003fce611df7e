"""One state's members as they could be known at a cutoff: scores where known, draws where not."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarization.arrays import Flags, Floats, Integers
from polarization.nowcast.measures import measure
from polarization.nowcast.newcomers import NewcomerModel
from polarization.nowcast.randomness import even_normals, even_shares, shuffled, stream
from polarization.nowcast.turnover import Lineup, reseat

DRAWS = 128
# A roster is simulated only if this share of its members has a score or a guess.
_LEAST_PLACED = 0.9

Columns = dict[str, np.ndarray]


@dataclass(frozen=True)
class ChamberYear:
    """A row of `int_chamber_years`, with the numbers of the members on its roster, if any."""

    members: Integers | None
    seats: Floats
    turnover: float
    swing_sd: float

    @cached_property
    def has_seats(self) -> bool:
        return bool(np.isfinite(self.seats).any())


@dataclass(frozen=True)
class History:
    """A state's members, numbered from 0, and its chambers' years."""

    state: str
    side: Integers
    first_year: Integers
    score: Floats
    years: dict[tuple[str, int], ChamberYear]


class Cutoff:
    """What all states share at one cutoff: the newcomer model, and the nation's error."""

    def __init__(self, year: int, model: NewcomerModel, seed: int) -> None:
        self.year, self.model, self.seed = year, model, seed
        self.own_errors = model.own_errors(DRAWS)
        self.national = np.sqrt(model.national_share) * self.normals(3, "nation")

    def stream(self, *names: object) -> np.random.Generator:
        return stream(self.seed, self.year, *names)

    def normals(self, rows: int, *names: object) -> Floats:
        return shuffled(even_normals(DRAWS), rows, self.stream(*names))


class Legislature:
    """A member keeps one draw across years and chambers, so changes between years are coherent.

    `guesses` are in order of entry, so that later entrants never change an earlier one's draws.
    A member of unknown party has a guess for each, and each draw seats one of the two.
    """

    def __init__(self, history: History, cutoff: Cutoff, guesses: Columns) -> None:
        self._history, self._cutoff, self._guesses = history, cutoff, guesses
        state, count = history.state, len(history.side)
        self._shared = cutoff.national + np.sqrt(cutoff.model.state_share) * cutoff.normals(
            3, state
        )
        self._prior = self._draw(np.arange(len(guesses["side"])), cutoff.stream(state, "own"))
        self._is_named = guesses["member"] >= 0
        self._is_second = guesses["is_party_unknown"] & (guesses["side"] == 1)
        # Row m is member m. Row count + m is the same member as a Republican, if that is a guess.
        self._rows = guesses["member"] + count * self._is_second
        self._side = np.tile(history.side, 2)
        self._side[self._rows[self._is_named]] = guesses["side"][self._is_named]

        self._is_published = (history.first_year <= cutoff.year) & np.isfinite(history.score)
        self._is_voted: Flags = np.zeros(count, bool)
        self._is_placed = np.concatenate([self._is_published, np.zeros(count, bool)])
        self._is_placed[self._rows[self._is_named]] = True
        self._scores = np.empty((2 * count, DRAWS))
        self._scores[:count] = np.where(self._is_published, history.score, np.nan)[:, None]
        named = np.flatnonzero(self._is_named)
        self._place(named, self._prior[named], guesses["chance"][named])

    def hear(self, votes: Columns) -> None:
        """Take in one year's rows of `weigh_votes`, numbered as the guesses are."""
        guess, state = votes["guess"], self._history.state
        own = self._cutoff.normals(guess.max() + 1, state, "votes")[guess]
        bridge = (
            3 * (self._guesses["chamber"][guess] == "senate") + self._guesses["side"][guess] + 1
        )
        shared = self._cutoff.normals(6, state, "bridge")[bridge]
        # What each draw's member would have voted like, against what the real one did.
        heard = self._prior[guess] + votes["own_sd"][:, None] * own
        heard += votes["shared_sd"][:, None] * shared
        moved = votes["gain"][:, None] * (votes["signal"][:, None] - heard)
        self._is_voted[self._guesses["member"][guess]] = votes["is_voted"]
        self._place(guess, self._prior[guess] + moved, votes["voted_chance"])

    def measured(self, chamber: str, year: int) -> tuple[Floats, Lineup] | None:
        """[quantity, draw] for a chamber and year, or None if too few members can be placed."""
        plan = self._history.years.get((chamber, year))
        if plan is None:
            return None
        # Most years without an election have the roster of the year before.
        key = (chamber, year) if plan.members is None or plan.has_seats else plan.members.tobytes()
        if key not in self._measured:
            lineup = self._lineup(chamber, year, plan)
            self._measured[key] = (measure(lineup.scores, lineup.side), lineup) if lineup else None
        return self._measured[key]

    def _draw(self, guess: Integers, rng: np.random.Generator) -> Floats:
        side, mean, sd = (self._guesses[name][guess, None] for name in ("side", "mean", "sd"))
        error = shuffled(self._cutoff.own_errors, len(guess), rng) + self._shared[side[:, 0] + 1]
        return mean + np.where(side < 0, -sd, sd) * error

    def _place(self, guess: Integers, scores: Floats, chance: Floats) -> None:
        for at in np.flatnonzero(self._guesses["is_party_unknown"][guess]):
            second = self._is_second[guess[at]]
            rng = self._cutoff.stream(self._history.state, "party", guess[at] - second)
            share = rng.permutation(even_shares(DRAWS))
            scores[at, (1 - share if second else share) >= chance[at]] = np.nan
        self._scores[self._rows[guess]] = scores
        self._measured: dict[object, tuple[Floats, Lineup] | None] = {}

    def _lineup(self, chamber: str, year: int, plan: ChamberYear) -> Lineup | None:
        if plan.members is None:
            before = self.measured(chamber, year - 1)
            return self._reseat(before[1], chamber, year, plan) if before else None
        if self._is_placed[plan.members].mean() < _LEAST_PLACED:
            return None
        rows = np.concatenate([plan.members, plan.members + len(self._is_voted)])
        rows = rows[self._is_placed[rows]]
        shares = self._is_published[plan.members].mean(), self._is_voted[plan.members].mean()
        lineup = Lineup(self._scores[rows], self._side[rows], *shares)
        return self._reseat(lineup, chamber, year, plan) if plan.has_seats else lineup

    def _reseat(self, lineup: Lineup, chamber: str, year: int, plan: ChamberYear) -> Lineup:
        rng = self._cutoff.stream(self._history.state, chamber, year)
        is_anonymous = ~self._is_named & (self._guesses["chamber"] == chamber)

        def newcomers(side: int, count: int) -> Floats:
            guess = np.flatnonzero(is_anonymous & (self._guesses["side"] == side))
            return self._draw(guess.repeat(count), rng)

        return reseat(lineup, plan.seats, plan.turnover, plan.swing_sd, newcomers, rng)


def columns(frame: pd.DataFrame) -> Columns:
    return {name: frame[name].to_numpy() for name in frame}
