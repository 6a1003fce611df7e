"""Score rows of features with the models stored in `fitted_models`."""

import pandas as pd

from polarization.sources.chambers import NONPARTISAN
from polarization.study.fitted import Fitted


def load_models(stored: pd.DataFrame) -> dict[tuple[str, str], Fitted]:
    """Each stored model, by chamber and name."""
    return {key: Fitted.from_rows(rows) for key, rows in stored.groupby(["chamber", "model"])}


def score_rows(stored: pd.DataFrame, keys: pd.DataFrame, features: pd.DataFrame) -> pd.DataFrame:
    """Each model's prediction for each row of `features`, beside that row of `keys`."""
    scored = pd.concat(
        keys.assign(chamber=chamber, model=name, predicted=model.predict(features))
        for (chamber, name), model in load_models(stored).items()
    )
    # Nebraska has no house.
    return scored[(scored.state != NONPARTISAN) | (scored.chamber != "house")]


def score(stored: pd.DataFrame, values: pd.DataFrame) -> pd.DataFrame:
    """Predictions for each state and year in long `values`, which must have every input."""
    wide = values.pivot(index=["state", "year"], columns="feature", values="value")
    return score_rows(stored, wide.index.to_frame(index=False), wide)
