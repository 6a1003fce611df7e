"""What holds for every Shor-McCarty release, of aggregates or of members."""

from collections.abc import Iterable
from datetime import date

import numpy as np
import pandas as pd

from polarization.common.errors import InputError
from polarization.sources.kind import Reading
from polarization.sources.tabular.context import first_few

MEDIANS = ["democratic_median", "republican_median"]
# Between real releases, the overhaul after 2018-07 included, no figure's size has changed by more
# than 7% over all states, nor a state's party medians by more than 31% or an RMSE of 0.35.
MOST_RATIO, _MOST_STATE_RATIO, _MOST_STATE_RMSE = 1.25, 1.5, 0.6


def is_to_come(release: str | None) -> bool:
    return (release or "") > f"{date.today():%Y-%m}"


def check_month(reading: Reading, last_year: int) -> None:
    """The month decides a release's terms, and which release the estimates extend."""
    if is_to_come(reading.release):
        cause = "a month that has not come, and would outrank every true release until then"
    elif last_year > int(str(reading.release)[:4]):
        cause = f"but its years run to {last_year:.0f}, past that month. It is a later release"
    else:
        return
    raise InputError(
        f"{reading.name}: it is named for {reading.release}, {cause}. Give its own month with "
        "--release."
    )


def effect(reading: Reading, others: pd.DataFrame) -> list[str]:
    if others.empty:
        return ["It is the first release of its kind in the store."]
    if (newest := others.release.max()) < reading.release:
        return [f"It becomes the newest release, in the place of {newest}."]
    return [f"Release {newest} stays the newest."]


def nearest(releases: Iterable[str], reading: Reading) -> str:
    month = pd.Period(reading.release, "M")
    return min(releases, key=lambda release: abs((pd.Period(release, "M") - month).n))


def check_scale(reading: Reading, ours: pd.DataFrame, theirs: pd.DataFrame, release: str) -> None:
    """Compare the figures that two releases share. Both are indexed by state, year and chamber."""
    ours, theirs = (rows.astype("float64") for rows in ours.align(theirs, join="inner"))
    ours, theirs = ours.where(theirs.notna()), theirs.where(ours.notna())
    ratios = ours.abs().mean() / theirs.abs().mean()
    for figure, ratio in ratios[is_beyond(ratios, MOST_RATIO)].items():
        raise InputError(
            f"{reading.name}: its {figure} is {ratio:.2f} times that of release {release} in the "
            "same years, so its scores are on another scale. Bring the publishers' file unchanged."
        )

    def by_state(rows: pd.DataFrame) -> pd.Series:
        return rows[MEDIANS].mean(axis=1).groupby("state").mean()

    faults = {
        "have their parties on the wrong sides": by_state(ours[MEDIANS].diff(axis=1)) < 0,
        "are on another scale": is_beyond(
            by_state(ours.abs()) / by_state(theirs.abs()), _MOST_STATE_RATIO
        )
        | (by_state((ours - theirs) ** 2) > _MOST_STATE_RMSE**2),
    }
    for fault, is_wrong in faults.items():
        if is_wrong.any():
            raise InputError(
                f"{reading.name}: against release {release}, the scores of these states {fault}: "
                f"{first_few(is_wrong.index[is_wrong])}. Bring the publishers' file unchanged."
            )


def is_beyond(ratios: pd.Series, most: float) -> pd.Series:
    return np.maximum(ratios, 1 / ratios) > most
