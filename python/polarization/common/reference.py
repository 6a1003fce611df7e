"""The project's fixed terms, and its reference seeds for code that runs without a warehouse."""

from functools import cache
from pathlib import Path

import pandas as pd

from polarization.common.paths import project_dir

CHAMBERS = ("house", "senate")
MEASURES = ("party_gap", "member_distance")
# The quantile that each bound of a range is.
BOUNDS = {"lower_80": 0.1, "upper_80": 0.9, "lower_95": 0.025, "upper_95": 0.975}
# Which way is more extreme for each party, on a line from left to right.
SIDES = {"democratic": -1, "republican": 1}


def seed_path(name: str) -> Path:
    return project_dir() / "seeds" / "reference" / f"ref_{name}.csv"


@cache
def seed(name: str) -> pd.DataFrame:
    """A reference seed by its short name, such as `states`. Shared: do not change it."""
    return pd.read_csv(seed_path(name), dtype={"fips": str}, keep_default_na=False)


@cache
def feature_ranges() -> dict[str, tuple[float, float]]:
    """The lowest and highest value that each built-in feature can plausibly take."""
    features = seed("features")
    return dict(
        zip(features.feature, zip(features.lowest, features.highest, strict=True), strict=True)
    )
