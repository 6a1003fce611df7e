"""Gather a model's rows into a frame whose types do not depend on them."""

from collections.abc import Iterable, Mapping

import pandas as pd
import pyarrow as pa

# Several frames, by name.
Tables = dict[str, pd.DataFrame]
# The type of a column that holds an array in each row.
LIST = pd.ArrowDtype(pa.list_(pa.float64()))


def stack(frames: Iterable[pd.DataFrame | None], types: Mapping[str, object]) -> pd.DataFrame:
    """Typed even when there are no rows."""
    found = [frame for frame in frames if frame is not None and len(frame)]
    rows = pd.concat(found, ignore_index=True) if found else pd.DataFrame(columns=list(types))
    return rows[list(types)].astype(types)
