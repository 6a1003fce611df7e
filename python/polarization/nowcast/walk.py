"""Walk a release forward, origin by origin. The nowcast is the last step of its own backtest."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from polarization.errors import InputError
from polarization.nowcast.bounds import BOUNDS, half_widths
from polarization.nowcast.model import LONGEST_TESTED_HORIZON, ChangeModel
from polarization.progress import Progress

FIRST_ORIGIN = 1997
_FEWEST_CASES = 50
_KEY = ["release", "measure", "state", "chamber", "origin_year", "year"]


def walk_releases(cases: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Estimates with bounds for every case, from models that knew nothing after its origin."""
    series = [part for _, part in cases.groupby(["release", "measure"])]
    progress = Progress("Nowcast origins", sum(len(_origins(part)) for part in series))
    # The matrices are small, so BLAS's own threads would only spin on the cores that trees need.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(2) as pool:
        kept = [*_KEY, "is_last_published", "predicted", *BOUNDS]
        return pd.concat(pool.map(lambda part: walk(part, seed, progress)[kept], series))


def _origins(cases: pd.DataFrame) -> range:
    return range(FIRST_ORIGIN, int(cases.origin_year.max()) + 1)


def walk(cases: pd.DataFrame, seed: int, progress: Progress | None = None) -> pd.DataFrame:
    """One measure of one release."""
    cases = cases.sort_values(_KEY, ignore_index=True)
    # A chamber whose series ends early is extended from its own last value, by the last model.
    made_at = cases.origin_year.mask(cases.is_last_published, cases.origin_year.max())
    is_gradable = cases.actual.notna() & (cases.horizon <= LONGEST_TESTED_HORIZON)
    estimates = pd.DataFrame(np.nan, cases.index, ["predicted", "predicted_without_seats", *BOUNDS])
    for origin in _origins(cases):
        is_known = is_gradable & (cases.year <= origin)
        is_due = made_at == origin
        if is_known.sum() >= _FEWEST_CASES and is_due.any():
            errors = cases[is_known].join(estimates.dropna(subset="predicted"), how="inner")
            estimates.loc[is_due] = _estimate(cases[is_known], errors, cases[is_due], origin, seed)
        if progress:
            progress.advance()
    walked = cases.join(estimates)
    if walked.lower_80[walked.is_last_published].isna().any():
        raise InputError(
            f"Release {cases.release[0]} has too few years of {cases.measure[0]} to calibrate a "
            "nowcast. Use the publishers' whole file, which starts in 1993."
        )
    return walked.dropna(subset="predicted")


def _estimate(
    known: pd.DataFrame, errors: pd.DataFrame, due: pd.DataFrame, origin: int, seed: int
) -> np.ndarray:
    model = ChangeModel.fit(known, seed)
    predicted = model.predict(due)
    widths = half_widths(errors, due, origin)
    columns = [predicted, model.predict(due, with_seats=False)]
    for width in widths.T:
        columns += [np.maximum(predicted - width, 0), predicted + width]
    return np.column_stack(columns)
