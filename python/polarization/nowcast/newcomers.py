"""Where a member with no known score is likely to stand, learnt from earlier entrants.

A newcomer is their party's mean, plus a ridge regression on their state's recent entrants and the
seat that they took, plus an error.
"""

from dataclasses import dataclass, fields

import numpy as np
import pandas as pd

from polarization.common import sizes
from polarization.common.arrays import Floats
from polarization.common.frames import LIST, stack
from polarization.nowcast.guess_errors import GuessErrors
from polarization.nowcast.learning import PushScaler, inputs_of, new_ridge, recency, standardized

_CUTOFF = ["member_release", "scores_through"]
_KEPT = [*_CUTOFF, "state", "member_id", "side", "is_party_unknown", "entry_year"]
_KEPT += ["party_mean", "party_sd"]
_ORDER = [*_CUTOFF, "state", "side", "entry_year", "member_id", "chamber"]
_GUESS = ["mean", "per_year", "sd", "chance"]


def fit_guesses(outcomes: pd.DataFrame, cutoffs: pd.DataFrame) -> pd.DataFrame:
    """For each cutoff, the regression and how it errs, from the cases whose scores were known."""
    outcomes = outcomes.sort_values(_ORDER, ignore_index=True)
    guesses, rows = pd.DataFrame(np.nan, outcomes.index, _GUESS), []
    for release, cutoff in cutoffs.sort_values(_CUTOFF)[_CUTOFF].to_numpy():
        own = outcomes[outcomes.member_release == release]
        known, due = own[own.entry_year <= cutoff], own[own.scores_through == cutoff]
        if known.member_id.nunique() < sizes.FEWEST_NEWCOMERS:
            continue
        model = _Regression.fit(known)
        guesses.loc[due.index] = model.predict(due)
        # Cases from before the first fit can only be guessed by a later one.
        made = guesses.loc[known.index]
        made = made.fillna(model.predict(known[made["mean"].isna()]))
        error = known.side * (known.actual - made["mean"]) / made.sd
        found = GuessErrors.of(known.assign(error=error, weight=_weights(known)))
        rows.append([release, cutoff, *vars(found).values(), *vars(model).values()])
    types: dict[str, object] = {"member_release": "str", "scores_through": int}
    for field in (*fields(GuessErrors), *fields(_Regression)):
        types[field.name] = float if field.type is float else LIST
    return stack([pd.DataFrame(rows, columns=list(types))], types)


def guess_newcomers(cases: pd.DataFrame, fits: pd.DataFrame) -> pd.DataFrame:
    """Guess the rows of `int_entrant_cases`, each by the fit of its own cutoff."""
    numbered = fits[_CUTOFF].assign(fit=range(len(fits))).set_index(_CUTOFF)
    cases = cases.join(numbered, on=_CUTOFF, how="inner")
    guesses = pd.DataFrame(np.nan, cases.index, _GUESS)
    if len(cases):
        by_case = (np.array(list(fits[field.name]))[cases.fit] for field in fields(_Regression))
        guesses = _Regression(*by_case).predict(cases)
    return cases[_KEPT].join(guesses).dropna(subset="mean").rename(columns={"entry_year": "year"})


def _weights(known: pd.DataFrame) -> Floats:
    return recency((known.entry_year.max() - known.entry_year).to_numpy(int))


def _design(scaled: Floats, side: Floats) -> Floats:
    """Each party may depart from the common slopes, at a price, and has its own intercept."""
    return np.column_stack([scaled, scaled * side[:, None] / 2, 10 * side])


@dataclass(frozen=True)
class _Regression:
    """One for all cases, or else each field has a row for each case."""

    centres: Floats
    scales: Floats
    slopes: Floats
    intercept: float
    # An error's standard deviation, as a line in the spread of the newcomer's party.
    sd_line: Floats
    # How often a seat's next holder is of its last holder's party, less how often not.
    seats_held: float

    @classmethod
    def fit(cls, known: pd.DataFrame) -> "_Regression":
        side, party_sd = known.side.to_numpy(dtype=float), known.party_sd.to_numpy()
        extremity = side * (known.actual - known.party_mean).to_numpy()
        scaler = PushScaler(inputs := inputs_of(known))
        design = _design(scaler.transform(inputs), side)
        ridge = new_ridge(sizes.NEWCOMER_PENALTY).fit(design, extremity)

        error = np.abs(extremity - ridge.predict(design))
        slope = np.cov(party_sd, error)[0, 1] / max(party_sd.var(), 1e-9)
        slope = np.clip(slope, 0, error.mean() / party_sd.mean())
        line = np.array([error.mean() - slope * party_sd.mean(), slope])
        shares = error / (line[0] + line[1] * party_sd)
        line *= np.sqrt(np.average(shares**2, weights=_weights(known)))
        held = known.seat_held.sum() / max(known.seat_held.abs().sum(), 1)
        return cls(scaler.centres, scaler.scales, ridge.coef_, ridge.intercept_, line, held)

    def predict(self, cases: pd.DataFrame) -> pd.DataFrame:
        """Each case's `mean` and `sd`, and the `chance` that the member is of the case's party.

        `per_year` is how the mean would change if they came a year later.
        """
        side = cases.side.to_numpy(dtype=float)
        # Row by row, so that no guess depends in its last digit on which others are made.
        inputs = map(inputs_of, (cases, cases.assign(x_years=cases.x_years + 1)))
        scaled = (standardized(x, self.centres, self.scales) for x in inputs)
        now, later = ((_design(x, side) * self.slopes).sum(axis=1) for x in scaled)
        sd = self.sd_line[..., 0] + self.sd_line[..., 1] * cases.party_sd
        # A party's share of the state's seats, moved toward whoever held this one.
        held = self.seats_held * cases.seat_held.fillna(0)
        if_unknown = cases.party_share * (1 - held.abs()) + held.clip(lower=0)
        return pd.DataFrame(
            {
                "mean": cases.party_mean + side * (self.intercept + now),
                "per_year": side * (later - now),
                "sd": cases.party_sd.where(side == 0, sd),
                "chance": if_unknown.where(cases.is_party_unknown, 1.0),
            }
        )
