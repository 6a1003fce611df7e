"""CSV output that a spreadsheet opens without running anything.

Text that would start a formula gets an apostrophe before it, in a header as in a cell.
"""

import re
from pathlib import Path
from typing import TextIO

import duckdb
import pandas as pd

from polarization.common.sql import identifier

_FORMULA_START = r"^\s*[=+\-@]|^[\t\r]"


def _header(name: object) -> str:
    return f"'{name}" if re.match(_FORMULA_START, str(name)) else str(name)


def write_csv(frame: pd.DataFrame, destination: Path | TextIO) -> None:
    """Write a small frame, to a file or to the terminal."""
    safe = frame.copy(deep=False)
    for name in frame.select_dtypes(["str", "category"]):
        text = frame[name].astype("str")
        safe[name] = text.mask(text.str.contains(_FORMULA_START), "'" + text)
    safe.rename(columns=_header).to_csv(destination, index=False, lineterminator="\n")


def write_relation_csv(rows: duckdb.DuckDBPyRelation, path: Path) -> None:
    """Write a table of any size, without bringing it into Python."""
    columns = []
    for name, kind in zip(rows.columns, rows.types, strict=True):
        value = identifier(name)
        if kind.id in ("varchar", "enum"):
            text = f"{value}::varchar"
            value = f"if(regexp_matches({text}, '{_FORMULA_START}'), '''' || {text}, {text})"
        elif kind.id == "boolean":
            # As pandas spells them, and so as scripts that read earlier exports expect.
            value = f"case when {value} then 'True' when not {value} then 'False' end"
        columns.append(f"{value} as {identifier(_header(name))}")
    rows.select(", ".join(columns)).write_csv(str(path))
