"""Keys that stand for some code together with what it is given."""

import hashlib
import re
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

from polarization.common.reference import seed_path

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"(?:from|import) (polarization[\w.]*)(?: import (\([^)]*|.*))?")
_LIBRARIES = (
    *("beautifulsoup4", "dbt-core", "dbt-duckdb", "duckdb", "nicknames", "numpy", "openpyxl"),
    *("pandas", "pyarrow", "python-dateutil", "pyyaml", "rapidfuzz", "rdata", "scikit-learn"),
    *("scipy", "statsmodels", "tensorflow", "tensorflow-cpu", "vl-convert-python"),
)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def key_for(module: str, *facts: object) -> str:
    """The key of what this module's code makes of these facts."""
    return digest(repr([_version(module), *facts]).encode())


@cache
def _version(module: str) -> str:
    """Changes with the code, its seeds or the libraries, so nobody has to remember to raise it."""
    parts = sorted(digest(file.read_bytes()) for file in files_behind(module))
    return digest(" ".join(parts + _libraries()).encode())


@cache
def _libraries() -> list[str]:
    return [found.version for name in _LIBRARIES for found in distributions(name=name)]


def files_behind(module: str) -> set[Path]:
    """A module's file, those of ours that it imports at any remove, and the seeds they read."""
    files, waiting = set(), [module]
    while waiting:
        stem = _ROOT.joinpath(*waiting.pop().split("."))
        file = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
        if file.is_file() and file not in files:
            code = file.read_text(encoding="utf-8")
            files |= {file, *map(seed_path, re.findall(r'\bseed\("(\w+)"\)', code))}
            waiting += _imports(code)
    return files


def _imports(code: str) -> list[str]:
    """By a pattern, since parsing every module would add seconds to each command."""
    return [
        name
        for module, imported in _IMPORT.findall(code)
        for name in (module, *(f"{module}.{each}" for each in re.findall(r"\w+", imported)))
    ]
