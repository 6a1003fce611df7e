"""Where the dbt project lives, where a user's files go, and a file's hash."""

import hashlib
import os
from pathlib import Path

# The DuckDB file in an export.
DATABASE = "polarization.duckdb"
_LARGE = 10**6
_hashes: dict[tuple[int, ...], str] = {}


def project_dir() -> Path:
    """The dbt project: inside the package in a wheel, two folders up in a checkout."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "project"
    return packaged if packaged.is_dir() else package.parents[1]


def home() -> Path:
    return Path(os.environ.get("POLARIZATION_HOME") or ".").resolve()


def raw_dir() -> Path:
    return home() / "data" / "raw"


def sha256(path: Path) -> str:
    """A build asks for each file's several times, so a large one is read once."""
    found = path.stat()
    stamp = found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns
    if stamp in _hashes:
        return _hashes[stamp]
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if found.st_size >= _LARGE and found.st_ino:
        _hashes[stamp] = digest
    return digest


def export_dir(target: str) -> Path:
    return home() / "exports" / target
