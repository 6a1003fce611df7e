"""The first draws of a state's members: published scores where known, and guesses where not."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
import pandas as pd

from polarization.common.arrays import Flags, Floats, Integers
from polarization.nowcast.guess_errors import GuessErrors
from polarization.nowcast.legislature import UNNAMED, YEARS_ON, Legislature, unnamed
from polarization.nowcast.member_draws import MemberDraws
from polarization.nowcast.randomness import Dice, even_shares

_COLUMNS = ("member", "side", "mean", "sd", "chance", "is_party_unknown")


@dataclass(frozen=True)
class Guesses:
    """What was known of a state's members at a cutoff.

    The arrays from `member` on have a row for each guess. A member of unknown party has two.
    """

    cutoff: int
    # For each of the state's members: NaN where it is not known.
    scores: Floats
    errors: GuessErrors
    dice: Dice
    # Of each side's scores. The mean of side 0 is halfway between the two parties.
    means: dict[int, float]
    spreads: dict[int, float]
    member: Integers
    side: Integers
    # The years from the cutoff to the member's arrival.
    years_on: Integers
    mean: Floats
    sd: Floats
    chance: Floats
    is_party_unknown: Flags

    @classmethod
    def at_each_cutoff(cls, state: Legislature, dice: Dice) -> dict[int, "Guesses"]:
        rows = state.guesses.assign(years_on=lambda own: own.year - own.scores_through)
        anyone = rows[rows.member_id.isna()].drop(columns="years_on")
        anyone = anyone.merge(pd.Series(range(YEARS_ON + 1), name="years_on"), how="cross")
        anyone["mean"] += anyone.per_year * anyone.years_on
        named = rows[rows.member_id.notna()]
        rows = pd.concat(
            [
                anyone.assign(member=unnamed(anyone.side, anyone.years_on)),
                named.assign(member=state.numbers(named.member_id)),
            ]
        ).sort_values(["member", "side"])
        columns = {name: rows[name].to_numpy() for name in ("party_mean", "party_sd", *_COLUMNS)}
        columns["years_on"] = rows.years_on.to_numpy(int).clip(0, YEARS_ON)
        errors = state.errors.set_index("scores_through")[[f.name for f in fields(GuessErrors)]]
        found = {}
        for cutoff, at in rows.groupby("scores_through").indices.items():
            scores = state.scores_through(cutoff)
            at = at[np.isnan(scores[columns["member"][at]])]
            own = {name: values[at] for name, values in columns.items()}
            means = dict(zip(own["side"], own.pop("party_mean"), strict=True))
            spreads = dict(zip(own["side"], own.pop("party_sd"), strict=True))
            # With one party only, there is nothing to say where the other would stand.
            if len(spreads) == 3:
                learnt = GuessErrors(**errors.loc[cutoff])
                found[cutoff] = cls(cutoff, scores, learnt, dice, means, spreads, **own)
        return found

    @cached_property
    def hides_party(self) -> Flags:
        """For each of the state's members."""
        return np.bincount(self.member, self.is_party_unknown, len(self.scores)) > 0

    @cached_property
    def own_errors(self) -> Floats:
        """An even value for each draw."""
        quantiles = np.asarray(self.errors.own)
        own = np.interp(even_shares(self.dice.draws), even_shares(len(quantiles)), quantiles)
        return (own - own.mean()) / own.std() * quantiles.std()

    def standardized(self, scores: Floats, side: int) -> Floats:
        return (scores - self.means[side]) / self.spreads[side]

    def draw(self, is_wanted: Flags, pushed: Floats) -> MemberDraws:
        """Those who are wanted and can be placed. `pushed` moves each guess outward."""
        is_placed = np.isfinite(self.scores)
        is_placed[self.member] = True
        members, rows = np.flatnonzero(is_wanted & is_placed), is_wanted[self.member]
        member, side, chance = self.member[rows], self.side[rows], self.chance[rows]
        mean, sd = self.mean[rows] + side * pushed[rows], self.sd[rows]
        outward = np.where(side < 0, -sd, sd)

        # An unnamed member's own error is added when they take a seat.
        own_sd = outward * (member >= UNNAMED)
        own = self.own_errors.take(self.dice.ranks(member, "guess"))
        shared, loadings = self._shared_errors(side, self.years_on[rows])
        loadings *= outward
        drawn = mean + own * own_sd + shared @ loadings

        scores, at = np.tile(self.scores[members], (len(own), 1)), np.searchsorted(members, member)
        is_second = self.is_party_unknown[rows] & (side == 1)
        scores[:, at[~is_second]] = drawn[:, ~is_second]
        is_taken = self.dice.shares(member[is_second], "party") < chance[is_second]
        scores[:, at[is_second]] = np.where(is_taken, drawn[:, is_second], scores[:, at[is_second]])

        def mixed(values: Floats) -> Floats:
            """From a value for each guess to one for each member."""
            return np.bincount(at, values * chance, len(members)).astype(float)

        alone = own_sd**2 * self.own_errors.var() + (mean - mixed(mean)[at]) ** 2
        loadings = np.array([mixed(row) for row in loadings if row.any()]).reshape(-1, len(members))
        return MemberDraws.of(members, scores, mixed(alone), loadings)

    def _shared_errors(self, side: Integers, years_on: Integers) -> tuple[Floats, Floats]:
        """The nation's, the state's, and each party's at the cutoff and in each year after it."""
        errors = self.errors
        steps = np.sqrt([errors.in_party, *[errors.yearly] * YEARS_ON])[:, None]
        steps = steps * (np.arange(YEARS_ON + 1)[:, None] <= years_on)
        wide = np.outer(np.sqrt([errors.in_nation, errors.in_state]), side != 0)
        loadings = np.vstack([wide, steps * (side == -1), steps * (side == 1)])
        drawn = self.dice.national.normals(1), self.dice.normals(len(loadings) - 1, "shared")
        return np.hstack(drawn), loadings
