"""`polarization build --like`: what dbt needs to repeat the export that a manifest describes."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from polarization import __version__
from polarization.common.errors import InputError
from polarization.common.paths import project_dir, raw_dir
from polarization.export.manifest import Manifest, read_manifest


@dataclass(frozen=True)
class Repeat:
    target: str
    arguments: list[str]
    environment: dict[str, str]


@contextmanager
def repeating(
    path: Path, wanted: str, arguments: list[str], say: Callable[[str], None]
) -> Iterator[Repeat]:
    """Check all that can be checked before dbt starts, so that a refusal changes nothing."""
    from polarization.sources.store.selection import only_inputs

    manifest = read_manifest(path)
    is_sample = manifest.dataset != "real"
    target = "sample" if is_sample else "open" if manifest.edition == "open" else "real"
    if wanted not in (target, "real"):
        what = "the sample" if is_sample else f"the real data, {manifest.edition} edition"
        raise InputError(f"{path} describes an export of {what}. Leave out --{wanted}.")
    arguments = _with_vars(arguments, manifest.vars)
    if manifest.version != __version__:
        say(
            f"Warning: version {manifest.version} made {path}, and this is {__version__}. The "
            "estimates may differ, and the fingerprint will. Install that version to repeat them."
        )
    if is_sample:
        _check_sample(path, manifest)
        yield Repeat(target, arguments, {})
    else:
        with only_inputs(raw_dir(), manifest.inputs, manifest.stated) as environment:
            yield Repeat(target, arguments, environment)


def _with_vars(arguments: list[str], values: dict[str, Any]) -> list[str]:
    """dbt takes one `--vars`, so the user's own join the manifest's."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--vars", default="{}")
    try:
        parsed, others = parser.parse_known_args(arguments)
        given = {**yaml.safe_load(parsed.vars)}
    except (argparse.ArgumentError, yaml.YAMLError, TypeError):
        raise InputError("--vars takes names and values, as in '{name: value}'.") from None
    if fixed := sorted(given.keys() & values.keys()):
        raise InputError(f"--like takes {', '.join(fixed)} from the manifest, so --vars cannot.")
    return [*others, "--vars", yaml.safe_dump(given | values, default_flow_style=True)]


def _check_sample(path: Path, manifest: Manifest) -> None:
    """The sample's inputs ship with the project, so they can be compared but not chosen."""
    seeds = pd.read_csv(project_dir() / "seeds" / "sample" / "sample_files.csv")
    differing = manifest.inputs.items() ^ set(zip(seeds.path, seeds.sha256, strict=True))
    if differing:
        names = ", ".join(sorted({name for name, _ in differing}))
        raise InputError(
            f"{path} describes another sample than this version's: {names} differ or are missing."
        )
