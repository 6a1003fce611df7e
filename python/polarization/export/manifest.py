"""`manifest.json`: what an export was built from, so that it can be cited and built again."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

import duckdb

from polarization.common.errors import InputError

_PROGRAM = "polarization"
_SIZE_LIMIT = 20_000_000
_NOT_VARS = ("dataset", "built_at", "version", "fingerprint", "edition")


@dataclass(frozen=True)
class Manifest:
    dataset: str
    version: str
    vars: dict[str, Any]
    # SHA-256 by path under `data/raw/`. An archive's is that of its content.
    inputs: dict[str, str]
    # Not in the fingerprint, since the inputs already differ.
    edition: str = "full"
    # What was stated of each input that came with a record, by its path.
    stated: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of_build(cls, build_info: dict[str, Any], files: list[list[str]]) -> "Manifest":
        """From a row of `build_info`, and each input's `path`, `sha256` and `stated`.

        Lists are stored as text, for BI tools.
        """
        values = {name: value for name, value in build_info.items() if name not in _NOT_VARS}
        values["study_years"] = json.loads(f"[{values['study_years']}]")
        for name, value in values.items():
            if isinstance(value, str) and value.startswith("["):
                values[name] = json.loads(value)
        inputs = {path: digest for path, digest, _ in sorted(files)}
        stated = {path: json.loads(said) for path, _, said in sorted(files) if said}
        edition = build_info.get("edition", cls.edition)
        return cls(build_info["dataset"], build_info["version"], values, inputs, edition, stated)

    @property
    def fingerprint(self) -> str:
        content = {"inputs": self.inputs, "vars": self.vars, "version": self.version}
        content |= {"stated": self.stated} if self.stated else {}
        text = json.dumps(content, sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def fingerprint(build_info: str, inputs: str) -> str:
    """For the model `build_info`, which passes its other columns and the inputs as JSON."""
    return Manifest.of_build(json.loads(build_info), json.loads(inputs)).fingerprint


def write_manifest(export: duckdb.DuckDBPyConnection, path: Path) -> None:
    build_info = export.table("build_info").to_arrow_table().to_pylist()[0]
    inputs = export.sql(
        """select [path, sha256, stated] from source_files
        where sha256 is not null and status != 'skipped'"""
    )
    manifest = Manifest.of_build(build_info, [row for (row,) in inputs.fetchall()])
    if manifest.fingerprint != build_info["fingerprint"]:
        raise InputError("source_files and build_info were not built from the same input files.")
    content = {
        "program": _PROGRAM,
        "fingerprint": manifest.fingerprint,
        "built_at": f"{build_info['built_at']:%Y-%m-%dT%H:%M:%SZ}",
        **asdict(manifest),
    }
    path.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def read_manifest(path: Path) -> Manifest:
    def refusal(cause: str) -> InputError:
        return InputError(f"{path}: {cause}. Use the manifest.json in an export's folder.")

    if path.stat().st_size > _SIZE_LIMIT:
        raise refusal("this is too large to be a manifest")
    try:
        content = json.loads(path.read_bytes())
    except (RecursionError, ValueError) as error:
        raise refusal(f"this is not JSON, or is cut off or damaged ({error})") from None
    if not isinstance(content, dict) or content.get("program") != _PROGRAM:
        is_dbts = isinstance(content, dict) and "dbt_schema_version" in str(content.get("metadata"))
        raise refusal(
            "this is dbt's own manifest" if is_dbts else f"this is not a manifest of {_PROGRAM}"
        )
    content.setdefault("edition", Manifest.edition)
    content.setdefault("stated", {})
    for key, is_valid in _CHECKS.items():
        if not is_valid(content.get(key)):
            raise refusal(f'this manifest is damaged: its "{key}" is missing or of the wrong form')
    manifest = Manifest(**{field.name: content[field.name] for field in fields(Manifest)})
    if manifest.fingerprint != content["fingerprint"]:
        raise refusal(
            "this manifest is damaged or has been edited: its fingerprint is not that of its "
            "version, vars and inputs"
        )
    return manifest


def _is_text(value: object, pattern: str) -> bool:
    return isinstance(value, str) and re.fullmatch(pattern, value) is not None


def _are_vars(values: object) -> bool:
    # dbt would run a var that is text as a template. It leaves the items of a list alone.
    return isinstance(values, dict) and all(
        isinstance(value, int | float | list) or _is_text(value, r"[\w-]+")
        for value in values.values()
    )


def _are_inputs(hashes: object) -> bool:
    return isinstance(hashes, dict) and all(
        _is_text(digest, "[0-9a-f]{64}") and not {"", ".."} & set(path.split("/"))
        for path, digest in hashes.items()
    )


def _are_stated(said: Any) -> bool:
    from polarization.sources.store.stated import from_json

    try:
        return all(map(from_json, said.values()))
    except (ValueError, TypeError, AttributeError):
        return False


_CHECKS = {
    "fingerprint": lambda value: _is_text(value, "[0-9a-f]{16}"),
    "dataset": lambda value: value in ("real", "synthetic sample"),
    "version": lambda value: _is_text(value, r"[\w.+!-]+"),
    "edition": lambda value: value in ("full", "open"),
    "vars": _are_vars,
    "inputs": _are_inputs,
    "stated": _are_stated,
}
