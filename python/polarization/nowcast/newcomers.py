"""Where a member with no known score is likely to stand, learnt from earlier entrants.

A newcomer is their party's mean, plus a ridge regression on their state's recent entrants and the
seat that they took, plus an error.
"""

from dataclasses import dataclass, fields

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge

from polarization.common.arrays import Floats
from polarization.common.frames import LIST, stack
from polarization.nowcast.guess_errors import GuessErrors
from polarization.nowcast.learning import PushScaler, inputs_of, recency

_FEWEST_ENTRANTS = 200
# Each entrant is a case at up to eight cutoffs, so the penalty is large.
_PENALTY = 2000
_CUTOFF = ["member_release", "scores_through"]
_KEPT = [*_CUTOFF, "state", "member_id", "side", "is_party_unknown", "entry_year"]
_KEPT += ["party_mean", "party_sd"]


def guess_newcomers(cases: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Guess the rows of `int_entrant_cases`, each from the scores that were known at its cutoff."""
    order = [*_CUTOFF, "state", "side", "entry_year", "member_id", "chamber"]
    cases = cases.sort_values(order, ignore_index=True)
    guesses, errors = pd.DataFrame(np.nan, cases.index, ["mean", "per_year", "sd", "chance"]), []
    outcomes = cases[cases.actual.notna() & (cases.side != 0)]
    for (release, cutoff), due in cases.groupby(_CUTOFF):
        known = outcomes[(outcomes.member_release == release) & (outcomes.entry_year <= cutoff)]
        if known.member_id.nunique() < _FEWEST_ENTRANTS:
            continue
        model = _Regression.fit(known)
        guesses.loc[due.index] = model.predict(due)
        # Cases from before the first fit can only be guessed by a later one.
        made = guesses.loc[known.index]
        made = made.fillna(model.predict(known[made["mean"].isna()]))
        error = known.side * (known.actual - made["mean"]) / made.sd
        found = GuessErrors.of(known.assign(error=error, weight=_weights(known)))
        errors.append([release, cutoff, *vars(found).values()])
    types = {"member_release": "str", "scores_through": int}
    types |= {field.name: float for field in fields(GuessErrors)} | {"own": LIST}
    guessed = cases[_KEPT].join(guesses).dropna(subset="mean")
    return {
        "guesses": guessed.rename(columns={"entry_year": "year"}),
        "errors": stack([pd.DataFrame(errors, columns=list(types))], types),
    }


def _weights(known: pd.DataFrame) -> Floats:
    return recency((known.entry_year.max() - known.entry_year).to_numpy(int))


def _design(scaled: Floats, side: Floats) -> Floats:
    """Each party may depart from the common slopes, at a price, and has its own intercept."""
    return np.column_stack([scaled, scaled * side[:, None] / 2, 10 * side])


@dataclass(frozen=True)
class _Regression:
    scaler: PushScaler
    ridge: Ridge
    # An error's standard deviation, as a line in the spread of the newcomer's party.
    spread: np.polynomial.Polynomial
    # How often a seat's next holder is of its last holder's party, less how often not.
    seats_held: float

    @classmethod
    def fit(cls, known: pd.DataFrame) -> "_Regression":
        side, party_sd = known.side.to_numpy(dtype=float), known.party_sd.to_numpy()
        extremity = side * (known.actual - known.party_mean).to_numpy()
        scaler = PushScaler().fit(inputs := inputs_of(known))
        design = _design(scaler.transform(inputs), side)
        ridge = Ridge(_PENALTY).fit(design, extremity)

        error = np.abs(extremity - ridge.predict(design))
        slope = np.cov(party_sd, error)[0, 1] / max(party_sd.var(), 1e-9)
        slope = np.clip(slope, 0, error.mean() / party_sd.mean())
        spread = np.polynomial.Polynomial([error.mean() - slope * party_sd.mean(), slope])
        spread *= np.sqrt(np.average((error / spread(party_sd)) ** 2, weights=_weights(known)))
        held = known.seat_held.sum() / max(known.seat_held.abs().sum(), 1)
        return cls(scaler, ridge, spread, held)

    def predict(self, cases: pd.DataFrame) -> pd.DataFrame:
        """Each case's `mean` and `sd`, and the `chance` that the member is of the case's party.

        `per_year` is how the mean would change if they came a year later.
        """
        side = cases.side.to_numpy(dtype=float)
        # Row by row, so that no guess depends in its last digit on which others are made.
        now, later = (
            (_design(self.scaler.transform(inputs_of(rows)), side) * self.ridge.coef_).sum(axis=1)
            for rows in (cases, cases.assign(x_years=cases.x_years + 1))
        )
        # A party's share of the state's seats, moved toward whoever held this one.
        held = self.seats_held * cases.seat_held.fillna(0)
        if_unknown = cases.party_share * (1 - held.abs()) + held.clip(lower=0)
        return pd.DataFrame(
            {
                "mean": cases.party_mean + side * (self.ridge.intercept_ + now),
                "per_year": side * (later - now),
                "sd": cases.party_sd.where(side == 0, self.spread(cases.party_sd.to_numpy())),
                "chance": if_unknown.where(cases.is_party_unknown, 1.0),
            }
        )
