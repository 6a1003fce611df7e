"""The one file that stands for what a user brings, since the store keeps and hashes files."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path, PurePosixPath

from polarization.common.errors import InputError
from polarization.sources import archives

# What Dataverse and other repositories put beside the data.
_PAPERS = re.compile(r"(?i).*(\.(pdf|docx?|md|html?)|(^|/)(manifest|readme|licen[cs]e)[^/]*)")
_DATA = r"(?i).*\.(dta|tab|rds|rda|rdata|xlsx|parquet)"


@contextmanager
def as_one_file(path: Path) -> Iterator[Path]:
    """A folder as a zip, an archive of one data file as that file, and any other file as it is."""
    with tempfile.TemporaryDirectory() as scratch:
        is_folder = path.is_dir()
        if is_folder:
            path = _packed(path.resolve(), Path(scratch))
        if archives.is_archive(path) and (inner := _only_file(path, is_folder)):
            [(_, content)] = archives.files(path, path.name, re.escape(inner))
            (path := Path(scratch) / PurePosixPath(inner).name).write_bytes(content)
        yield path


def _packed(folder: Path, scratch: Path) -> Path:
    # In `MI/2025-2026_103rd_Legislature/csv`, the folders above say what the tables are of.
    lineage = [folder, *folder.parents][: 3 if folder.name == "csv" else 2]
    top = next((each for each in lineage if re.fullmatch("[A-Z]{2}", each.name)), None)
    top = top or lineage[len(lineage) - 2]
    found = ((path.relative_to(folder).as_posix(), path) for path in folder.rglob("*"))
    kept = (path for inner, path in found if not archives.is_litter(inner) and path.is_file())
    contents = {
        path.relative_to(top.parent).as_posix(): path
        for path in islice(kept, archives.DEFAULT.files + 1)
        if not path.is_symlink()
    }
    if not contents:
        raise InputError(f"{folder.name}: the folder holds no files.")
    archives.pack(contents, target := scratch / f"{folder.name.lstrip('.')}.zip", folder.name)
    return target


def _only_file(path: Path, is_folder: bool) -> str | None:
    """A release is stored in its own format, and says its month in its own name.

    A plain zip of one CSV file is left whole, since the zip's name may be the telling one.
    """
    inside = list(islice(archives.paths(path, path.name), 20))
    data = [inner for inner in inside if not _PAPERS.fullmatch(inner)]
    if len(data) != 1 or len(inside) == 20:
        return None
    is_table = data[0].lower().endswith(".csv") and (is_folder or "MANIFEST.TXT" in inside)
    return data[0] if is_table or re.fullmatch(_DATA, data[0]) else None
