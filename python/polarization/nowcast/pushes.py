"""What the user's features say of the errors that were known at each origin."""

import pandas as pd

from polarization.common import sizes
from polarization.common.arrays import Floats
from polarization.common.frames import stack
from polarization.nowcast.learning import PushScaler, new_ridge, recency
from polarization.nowcast.measures import GAP

_PUSHES = {"release": "str", "lag": int, "made_in": int, "state": "str", "push": float}


def learn_pushes(errors: pd.DataFrame, features: pd.DataFrame) -> pd.DataFrame:
    """A `push` for each state and `made_in`, by a ridge regression on past errors.

    `errors` has `state`, `made_in`, `year`, `error` and `exposure`: how much of a push the
    estimate would have taken up. `features` is `int_nowcast_features`.
    """
    wide = features.pivot(index=["state", "origin_year"], columns="feature", values="score")
    x: Floats = wide.reindex(pd.MultiIndex.from_frame(errors[["state", "made_in"]])).to_numpy()
    x = x * errors[["exposure"]].to_numpy(float)
    pushes = []
    for origin, due in wide.groupby("origin_year"):
        is_known = (errors.year <= origin).to_numpy()
        if is_known.sum() >= sizes.FEWEST_CHAMBER_CASES:
            weight = recency(origin - errors.year.to_numpy()[is_known])
            scaler = PushScaler(x[is_known])
            scaled, error = scaler.transform(x[is_known]), errors.error[is_known]
            ridge = new_ridge(sizes.CHAMBER_PENALTY).fit(scaled, error, weight / weight.mean())
            # Without the intercept, so that a feature with nothing to say changes nothing.
            push = due.fillna(0) @ (ridge.coef_ / scaler.scales)
            pushes.append(push.rename("push").rename_axis(["state", "made_in"]).reset_index())
    return stack(pushes, {"state": "str", "made_in": int, "push": float})


def member_pushes(
    estimates: pd.DataFrame, aggregates: pd.DataFrame, features: pd.DataFrame
) -> pd.DataFrame:
    """How much further out to guess each state's newcomers, from the gap's past errors."""
    if features.empty:
        return stack([], _PUSHES)
    rows = estimates.query("kind == 'rolling' and model == 'nowcast' and measure == @GAP")
    rows = rows.merge(aggregates[["release", "state", "chamber", "year", GAP]].dropna())
    # Both parties' newcomers move outward, so the gap takes up their share twice.
    rows = rows.assign(error=rows[GAP] - rows.predicted, exposure=2 * rows.share_guessed)
    return stack(
        (
            learn_pushes(errors, features).assign(release=release, lag=lag)
            for (release, lag), errors in rows.groupby(["release", "lag"])
        ),
        _PUSHES,
    )
