"""Where the dbt project lives, where a user's files go, and a file's hash."""

import hashlib
import os
from pathlib import Path

# The DuckDB file in an export.
DATABASE = "polarization.duckdb"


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
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def export_dir(target: str) -> Path:
    return home() / "exports" / target
