"""What a kind of file declares about itself, and what reading one file gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from polarization.sources.tabular import places
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import Grid

# A frame or an Arrow table for each dbt source. A kind with one source may give a bare frame.
Rows: TypeAlias = pd.DataFrame | Mapping[str, pd.DataFrame | pa.Table]

FEATURES = pa.schema(
    {"state": pa.string(), "year": pa.int32(), "feature": pa.string(), "value": pa.float64()}
)
FEATURE_KEY = ("state", "year", "feature")


@dataclass(frozen=True)
class Reading:
    """One file's checked rows. `tables` fit Parquet, and the rest is `facts()`, which fit JSON."""

    kind: "Kind"
    # What messages call the file.
    name: str
    tables: Mapping[str, pa.Table]
    release: str | None = None
    notes: list[str] = field(default_factory=list)
    # Why each row of a stored file was left out that `add` would have refused.
    dropped: list[str] = field(default_factory=list)

    def facts(self) -> dict[str, Any]:
        """`Reading(kind, name, tables, **facts)` is this reading again."""
        return {name: getattr(self, name) for name in ("release", "notes", "dropped")}

    @property
    def rows(self) -> pd.DataFrame:
        """The rows of the kind's first source."""
        whole = {pa.int32(): pd.Int32Dtype(), pa.int64(): pd.Int64Dtype()}
        table = self.tables[next(iter(self.kind.tables))]
        rows: pd.DataFrame = table.to_pandas(types_mapper=whole.get)
        return rows

    def preview(self) -> pd.DataFrame:
        """What `add --dry-run` prints."""
        return self.kind.preview(self)

    def describe(self) -> list[str]:
        """What was found and what was skipped, for the user to check."""
        release = f", {self.release}" if self.release else ""
        return [f"{self.name}: {self.kind.title}{release}.", *self.kind.summary(self), *self.notes]

    @property
    def last_year(self) -> int | None:
        """The latest year in any table that has years."""
        dated = (table for table in self.tables.values() if "year" in table.schema.names)
        return max(filter(None, (pc.max(table["year"]).as_py() for table in dated)), default=None)

    @property
    def states(self) -> list[str]:
        """Those of which it says anything."""
        found = (pc.unique(table["state"]).to_pylist() for table in self.tables.values())
        return sorted({state for states in found for state in states if state})


def summarize_features(reading: Reading) -> list[str]:
    """The summary of a kind whose preview is `state, year, feature, value`."""
    rows = reading.preview()
    years = sorted(rows.year.unique())
    features = [str(name) for name in rows.feature.unique()]
    shown = ", ".join(map(str, years)) if len(years) < 7 else f"{years[0]} to {years[-1]}"
    more = f" and {len(features) - 20} more" if len(features) > 20 else ""
    return [
        f"Years: {shown}. States: {places.named(rows.state)}. Values: {len(rows):,}.",
        f"Features: {', '.join(features[:20])}{more}.",
    ]


def chambers_as_features(reading: Reading) -> pd.DataFrame:
    """The preview of a kind with a row for each chamber and year, as in `house_democrats`."""
    rows = reading.rows.drop(columns="release", errors="ignore").melt(["state", "year", "chamber"])
    rows["feature"] = rows.chamber + "_" + rows.variable
    return rows[FEATURES.names].dropna(subset="value")


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of file. Each is declared in its publisher's module, and listed in `kinds.py`."""

    name: str
    # Completes "This file is ...".
    title: str
    # Its place in `data/raw/`. Kinds may share a folder, and may feed the same source.
    folder: str
    # The dbt sources that it feeds. The store adds `source_file` and `precedence` to each.
    tables: Mapping[str, pa.Schema]
    # Each reader returns None for a file of another kind, and raises InputError for a bad one of
    # its own. Every `read_path` is tried before any grid is made, so it must say no cheaply.
    read_path: Callable[[Path, Context], Rows | None] | None = None
    read_grid: Callable[[Grid, Context], Rows | None] | None = None
    # What must stay unique in the first source when several sheets are joined.
    key: tuple[str, ...] = ()
    preview: Callable[[Reading], pd.DataFrame] = lambda reading: reading.rows
    summary: Callable[[Reading], list[str]] = summarize_features
    # For a kind that comes in releases, the forms that one may take. It is stored as
    # `YYYY-MM.<form>`, and only one file stands for each release.
    release_forms: tuple[str, ...] = ()
    # For a kind that is pinned by its content and not its bytes. Takes the path and its name.
    content_hash: Callable[[Path, str], str] | None = None
    # How several readings of it become one, where their rows cannot simply follow each other.
    join: Callable[[list[Rows]], Rows] | None = None


def feature_kind(name: str, title: str, read: Callable[[Grid, Context], Rows | None]) -> Kind:
    """A kind of feature rows. Its folder and source share its name."""
    return Kind(name, title, name, {name: FEATURES}, read_grid=read)
