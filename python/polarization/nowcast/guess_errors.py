"""How guesses at newcomers err together, learnt from earlier guesses whose outcomes are known."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import nnls

from polarization.common import sizes
from polarization.common.arrays import Floats


@dataclass(frozen=True)
class GuessErrors:
    """How guesses err, outward from the centre and in units of their `sd`."""

    # The variance that is shared by the nation's newcomers, by a state's, and by its party's.
    in_nation: float
    in_state: float
    in_party: float
    # What each year after the cutoff adds to the party's, as a random walk.
    yearly: float
    # The rest is each member's own. These are its quantiles, which keep its skew and tails.
    own: Floats

    @classmethod
    def of(cls, past: pd.DataFrame) -> "GuessErrors":
        """By the method of moments, with each state counting alike however large it is.

        `past` are rows of `int_entrant_cases`, with an `error` and a `weight`.
        """
        past = past.assign(term=(past.x_years + 1) // 2)
        cohorts = _cohorts(past)
        own = np.quantile(past.error, np.linspace(0.001, 0.999, 500))
        own = (own - own.mean()) / own.std()
        if cohorts.empty:
            return cls(0, 0, 0, 0, own)

        pairs = cohorts.merge(cohorts, on=["scores_through", "state"])
        is_same = pairs.side_x == pairs.side_y
        by_chance = (is_same & (pairs.term_x == pairs.term_y)) * pairs.var_x / pairs.n_x
        terms = [np.ones(len(pairs)), is_same, is_same * np.minimum(pairs.years_x, pairs.years_y)]
        root = np.sqrt(np.minimum(pairs.weight_x, pairs.weight_y)).to_numpy()
        products = pairs.mean_x * pairs.mean_y - by_chance
        state, party, yearly = nnls(np.transpose(terms) * root[:, None], products * root)[0]

        national = past.groupby(["scores_through", "term"])[["error", "weight"]].mean()
        nation = min(np.average(national.error**2, weights=national.weight), state)

        own *= np.sqrt(np.average(cohorts["var"], weights=cohorts.weight * cohorts.n))
        return cls(nation, state - nation, party, yearly, own)


def _cohorts(past: pd.DataFrame) -> pd.DataFrame:
    groups = past.groupby(["scores_through", "state", "side", "term"], as_index=False).agg(
        mean=("error", "mean"),
        var=("error", "var"),
        n=("error", "size"),
        years=("x_years", "mean"),
        weight=("weight", "mean"),
    )
    return groups[(groups.n >= sizes.FEWEST_IN_COHORT) & (groups["var"] > 0)]
