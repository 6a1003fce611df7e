"""The backtest's errors against another model's, with intervals."""

import numpy as np
import pandas as pd

from polarization.common.resampling import compare_errors


def compare_models(pairs: pd.DataFrame, seed: int) -> pd.DataFrame:
    """An RMSE as a share of `last_value`'s, and less that of any other model."""
    is_baseline = pairs.against == "last_value"
    ratios = compare_errors(pairs[is_baseline], np.divide, seed)
    if is_baseline.all():
        return ratios
    return pd.concat([ratios, compare_errors(pairs[~is_baseline], np.subtract, seed)])
