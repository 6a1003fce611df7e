"""Draws for the estimates that have no members behind them: holes, and the chamber model's.

Each keeps its own bounds. They move together as the chamber model's past errors did.
"""

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import ndtri

from polarization.common.arrays import Floats
from polarization.common.frames import LIST, stack
from polarization.nowcast.measures import DEMOCRATIC, DISTANCE, GAP, REPUBLICAN
from polarization.nowcast.randomness import DRAWS, Dice, even_normals

_ROW = ["state", "chamber", "year"]
_TYPES = {"state": "str", "chamber": "str", "year": int, "quantity": "str"}
_TYPES |= {"draws": LIST, "std_error": float}
_Z_80, _Z_95 = ndtri([0.9, 0.975])


def draw_series(series: pd.DataFrame, correlations: pd.DataFrame, seed: int) -> pa.Table:
    """A list of draws for each row of `series`, which has every quantity of some chamber-years.

    A published value has no half-widths, and does not vary.
    """
    if series.empty:
        return pa.table(stack([], _TYPES))
    names = ["value", "half_width_80", "half_width_95", "clock"]
    wide = series.pivot(index=_ROW, columns="measure", values=names).astype(float)
    shares = correlations.iloc[0].fillna(0).clip(0, 1)

    def column(name: str, quantity: str) -> Floats:
        found = wide.get((name, quantity), pd.Series(np.nan, wide.index))
        return found.to_numpy()[:, None]

    def errors(quantity: str, normals: Floats) -> Floats:
        widths = (np.nan_to_num(column(f"half_width_{level}", quantity)) for level in (80, 95))
        return _shaped(normals, *widths)

    clock = series.groupby(_ROW).clock.max()
    gap, other, both = (_walks(clock, shares, seed, name) for name in (GAP, DISTANCE, "both"))
    distance = shares.measures * gap + np.sqrt(1 - shares.measures**2) * other
    drawn = {
        measure: np.maximum(column("value", measure) + errors(measure, normals), 0)
        for measure, normals in ((GAP, gap), (DISTANCE, distance))
    }
    # The parties err alike and apart, unless one of them is published.
    apart, alike = drawn[GAP] - column("value", GAP), errors(GAP, both)
    is_fixed = {name: np.isnan(column("half_width_80", name)) for name in (DEMOCRATIC, REPUBLICAN)}
    alike = np.select(list(is_fixed.values()), [apart, -apart], alike)
    for party, side in ((DEMOCRATIC, -1), (REPUBLICAN, 1)):
        drawn[party] = column("value", party) + np.nan_to_num(alike + side * apart) / 2
    rows = wide.index.to_frame(index=False)
    frames = (
        rows.assign(quantity=name, draws=list(values), std_error=values.std(axis=1, ddof=1))
        for name, values in drawn.items()
    )
    return pa.table(stack(frames, _TYPES))


def _shaped(normals: Floats, half_width_80: Floats, half_width_95: Floats) -> Floats:
    """Errors in the order of `normals`, whose quantiles are the bounds, with lines between."""
    even = even_normals(DRAWS)[normals.argsort().argsort()]
    outer = np.maximum(np.abs(even) - _Z_80, 0) / (_Z_95 - _Z_80)
    inner = np.minimum(np.abs(even) / _Z_80, 1) - outer
    return np.sign(even) * (inner * half_width_80 + outer * half_width_95)


def _walks(clock: pd.Series, shares: pd.Series, seed: int, name: str) -> Floats:
    """[row, draw]: a random walk for each chamber, on a clock that starts at a published year."""
    sizes = np.sqrt(np.diff([0, *np.sort([shares.nation, shares.chambers]), 1]))
    walks, last = np.empty((len(clock), DRAWS)), None
    for at, ((state, chamber, year), now) in enumerate(clock.items()):
        dice = (Dice(seed, DRAWS, whose) for whose in ("nation", state, f"{state} {chamber}"))
        step = sizes @ [own.stream(name, year).normal(size=DRAWS) for own in dice]
        kept = min(clock.iloc[at - 1] / now, 1) if last == (state, chamber, year - 1) else 0
        walks[at] = np.sqrt(1 - kept) * step + (np.sqrt(kept) * walks[at - 1] if kept else 0)
        last = state, chamber, year
    return walks
