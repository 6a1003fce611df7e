"""Where a member with no known score is likely to stand, learnt from earlier entrants.

A newcomer is their party's mean, plus a ridge regression on their state's recent entrants and the
seat that they took, plus an error. Part of the error is the nation's, and part their state's.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge

from polarization.arrays import Floats
from polarization.nowcast.correlation import shared_shares
from polarization.nowcast.learning import PushScaler, inputs_of, recency

FEWEST_ENTRANTS = 200
# Each entrant is a case at up to eight cutoffs, so the penalty is large.
_PENALTY = 2000


def _design(scaled: Floats, side: Floats) -> Floats:
    """Each party may depart from the common slopes, at a price, and has its own intercept."""
    return np.column_stack([scaled, scaled * side[:, None] / 2, 10 * side])


@dataclass(frozen=True)
class NewcomerModel:
    scaler: PushScaler
    ridge: Ridge
    # An error's standard deviation, as a line in the spread of the newcomer's party.
    spread: np.polynomial.Polynomial
    # Past errors over that spread, which keep their skew and tails.
    errors: Floats
    # Shares of an error's variance.
    national_share: float
    state_share: float
    # How often a seat's next holder is of its last holder's party, less how often not.
    seats_held: float

    @classmethod
    def fit(cls, known: pd.DataFrame) -> "NewcomerModel":
        """`known` are the Democrats and Republicans in `int_entrant_cases` with a visible score."""
        side, party_sd = known.side.to_numpy(dtype=float), known.party_sd.to_numpy()
        extremity = side * (known.actual - known.party_mean).to_numpy()
        scaler = PushScaler().fit(inputs := inputs_of(known))
        design = _design(scaler.transform(inputs), side)
        ridge = Ridge(_PENALTY).fit(design, extremity)

        error = extremity - ridge.predict(design)
        slope = np.cov(party_sd, np.abs(error))[0, 1] / max(party_sd.var(), 1e-9)
        slope = np.clip(slope, 0, np.abs(error).mean() / party_sd.mean())
        spread = np.polynomial.Polynomial([np.abs(error).mean() - slope * party_sd.mean(), slope])
        error = error / spread(party_sd)
        # Errors drift in size over the decades, so the recent ones set their scale.
        weight = recency((known.entry_year.max() - known.entry_year).to_numpy(int))
        spread *= np.sqrt(np.average(error**2, weights=weight))
        error = (error - error.mean()) / error.std()

        national, state = shared_shares(error, known[["scores_through", "side"]], known.state)
        held = known.seat_held.sum() / max(known.seat_held.abs().sum(), 1)
        return cls(scaler, ridge, spread, error, national, state, held)

    def predict(self, cases: pd.DataFrame) -> pd.DataFrame:
        """Each case's `mean` and `sd`, and the `chance` that the member is of the case's party."""
        side = cases.side.to_numpy(dtype=float)
        extremity = self.ridge.predict(_design(self.scaler.transform(inputs_of(cases)), side))
        # A party's share of the state's seats, moved toward whoever held this one.
        held = self.seats_held * cases.seat_held.fillna(0)
        if_unknown = cases.party_share * (1 - held.abs()) + held.clip(lower=0)
        return pd.DataFrame(
            {
                "mean": cases.party_mean + side * extremity,
                "sd": cases.party_sd.where(side == 0, self.spread(cases.party_sd.to_numpy())),
                "chance": if_unknown.where(cases.is_party_unknown, 1.0),
            }
        )

    def own_errors(self, count: int) -> Floats:
        """Evenly spaced values of the part of a standardized error that is one member's own."""
        points = np.quantile(self.errors, (np.arange(count) + 0.5) / count)
        points = (points - points.mean()) / points.std()
        return points * np.sqrt(1 - self.national_share - self.state_share)
