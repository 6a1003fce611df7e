"""CSV output that a spreadsheet opens without running anything."""

from pathlib import Path
from typing import TextIO

import pandas as pd

_FORMULA_START = r"^\s*[=+\-@]|^[\t\r]"


def write_csv(frame: pd.DataFrame, destination: Path | TextIO) -> None:
    """Write a frame, with an apostrophe before any text that would start a formula."""
    safe = frame.copy(deep=False)
    for name in frame.select_dtypes(["str", "category"]):
        text = frame[name].astype("str")
        safe[name] = text.mask(text.str.contains(_FORMULA_START), "'" + text)
    safe.to_csv(destination, index=False, lineterminator="\n")
