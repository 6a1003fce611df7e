"""Open a file of any supported format as grids of text. The content decides the format."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa

from polarization.common.errors import InputError
from polarization.sources import archives
from polarization.sources.tabular import signatures
from polarization.sources.tabular.grid import Grid, NumberedRow, slug
from polarization.sources.tabular.table import STATE_HEADERS, YEAR_HEADERS
from polarization.sources.tabular.text import text_grid

LIMIT_BYTES = 200 * 1000 * 1000
_LIMITS = archives.Limits(used_bytes=LIMIT_BYTES)
_PACKED = (".xlsx", ".rds", ".rda")
_TABLES = r"(?i).*\.(csv|tsv|tab|json|dta|parquet|xlsx|rds|rda)"


def open_grids(path: Path, name: str) -> list[Grid]:
    """One grid for each sheet or archive member. `name` is what messages call the file."""
    try:
        check_size(name, path.stat().st_size)
        return _open(path.read_bytes(), name, "", may_unpack=True)
    except (InputError, MemoryError):
        raise
    except Exception as error:
        # The parsers raise many unrelated types for a damaged file, and all mean the same here.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise InputError(
            f"{name}: the file is damaged or cannot be read ({cause}). Download or save it again."
        ) from error


def check_size(name: str, size: int, state: str = "") -> None:
    if size > LIMIT_BYTES:
        raise InputError(
            f"{name}: the file is over the limit of {LIMIT_BYTES // 10**6} MB{state}. "
            "Keep only the rows for whole states and the columns you need."
        )


def _open(data: bytes, name: str, part: str, may_unpack: bool) -> list[Grid]:
    if cause := signatures.why_unread(data):
        raise InputError(f"{name}: {cause}")
    if may_unpack and data.startswith(signatures.ZIP):
        return _zip(data, name, is_member=bool(part))
    if may_unpack and (unpack := signatures.unpacker(data)):
        unpacked = unpack(io.BytesIO(data)).read(LIMIT_BYTES + 1)
        check_size(name, len(unpacked), " once unpacked")
        return _open(unpacked, name, part, may_unpack=False)
    if data.startswith(signatures.PARQUET):
        return [Grid.from_rows(name, _parquet_rows(data, name))]
    if signatures.is_stata(data):
        return [_frame_grid(_stata_frame(data), name)]
    if data.startswith((signatures.RDS, *signatures.RDA)):
        from polarization.sources.tabular.rds import read_frames

        if not (frames := read_frames(data)):
            raise InputError(f"{name}: this R object is not a data frame. Save it as one.")
        return [_frame_grid(frame, name) for frame in frames]
    return [text_grid(data, name, part)]


def _zip(data: bytes, name: str, is_member: bool) -> list[Grid]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    check_size(name, sum(member.file_size for member in archive.infolist()), " once unpacked")
    if "xl/workbook.xml" in archive.namelist():
        from polarization.sources.tabular.workbook import sheet_grids

        return sheet_grids(data, name)
    if is_member:
        raise ValueError("it is not a workbook")
    return [
        grid
        for member, content in archives.files(data, name, _TABLES, _LIMITS)
        # A workbook and R's files are packed in their turn.
        for grid in _open(
            content, f"{name}, {member}", Path(member).name, member.lower().endswith(_PACKED)
        )
    ]


def _parquet_rows(data: bytes, name: str) -> Iterator[NumberedRow]:
    import pyarrow.parquet

    file = pyarrow.parquet.ParquetFile(io.BytesIO(data))
    columns, rows = file.metadata.num_columns, file.metadata.num_rows
    # No cell takes less than two bytes as text, so a huge table is refused before it is read.
    check_size(name, rows * columns * 2, " once unpacked")
    yield 0, file.schema_arrow.names
    line = size = 0
    for batch in file.iter_batches(batch_size=max(1, 50_000 // max(columns, 1))):
        size += batch.nbytes
        check_size(name, size, " once unpacked")
        text = [column.cast(pa.string()).fill_null("").to_pylist() for column in batch.columns]
        yield from enumerate(zip(*text, strict=True), line + 1)
        line += batch.num_rows


def _stata_frame(data: bytes) -> pd.DataFrame:
    """Labelled numbers stay numbers, except in the keys: an encoded state's 1 is no FIPS code."""
    frame = pd.read_stata(io.BytesIO(data), convert_categoricals=False)
    keys = (*STATE_HEADERS, *YEAR_HEADERS, "chamber", "party", "feature", "variable")
    if coded := [name for name in frame.select_dtypes("number") if slug(str(name)) in keys]:
        frame[coded] = pd.read_stata(io.BytesIO(data), columns=list(map(str, coded)))
    return frame


def _frame_grid(frame: pd.DataFrame, name: str) -> Grid:
    check_size(name, frame.size * 2, " once unpacked")
    rows = frame.astype("str").fillna("").to_numpy().tolist()
    return Grid.from_rows(name, enumerate([list(map(str, frame.columns)), *rows]))
