"""What a check may see of the store, and what it answers."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc


class Held(Protocol):
    """The rows of the files admitted so far, with their `source_file` and `precedence`."""

    def table(
        self, source: str, states: Collection[str] | None = None, where: pc.Expression | None = None
    ) -> pa.Table: ...

    def frame(
        self, source: str, states: Collection[str] | None = None, where: pc.Expression | None = None
    ) -> pd.DataFrame: ...


class Surprise(StrEnum):
    """What is seldom true, and so is refused until the user confirms it."""

    REELECTED = "reelected"
    SWITCHES = "switches"
    RETURNS = "returns"
    VACANCIES = "vacancies"
    TURNOVER = "turnover"
    DISTRICTS = "districts"
    STRANGERS = "strangers"
    DATES = "dates"

    @property
    def way_out(self) -> str:
        return f"If that is right, add it with --confirm {self}."


@dataclass
class Verdict:
    # By source, the rows that count in the place of those that were read, or besides them.
    tables: dict[str, pa.Table] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # How the store changes: in sentences, and in counts that add up over many files.
    effect: list[str] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    # Parts that are wrong. They refuse a new file, and cost a stored one only those parts.
    faults: list[str] = field(default_factory=list)
    # Parts that are sound, but do not count.
    left_out: list[str] = field(default_factory=list)
    # Why none of it counts, if that is so.
    unused: str = ""
    is_new: bool = True
