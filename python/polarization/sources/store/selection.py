"""Make a build read exactly the files that an earlier one did, whatever has been added since."""

import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from polarization.common.errors import InputError
from polarization.sources.store import stated
from polarization.sources.store.files import FOLDERS, StoredFile, in_order, stored_files
from polarization.sources.store.pins import pins
from polarization.sources.store.reader import Reader

# Names a file that maps each input's name to where its bytes are now.
_VARIABLE = "POLARIZATION_SELECTED_INPUTS"


@contextmanager
def only_inputs(
    raw: Path, hashes: Mapping[str, str], said: Mapping[str, object] | None = None
) -> Iterator[dict[str, str]]:
    """Environment variables under which a build reads only these paths of the `files` source.

    A file is found by its content and read under the given name, which carries its precedence,
    with what is `said` of it. So another home may have added the same files in another order.
    """
    found = _find(raw, hashes)
    stored = {file.name for file in stored_files(raw)}
    if missing := [
        _missing(name, digest, name in stored)
        for name, digest in hashes.items()
        if name not in found
    ]:
        raise InputError(
            "\n".join([f"{len(missing)} of the {len(hashes)} inputs are not in {raw}:", *missing])
        )
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder) / "inputs.json"
        places = {
            name: [str(path.absolute()), (said or {}).get(name)] for name, path in found.items()
        }
        listing.write_text(json.dumps(places))
        yield {_VARIABLE: str(listing)}


def selected_files() -> list[StoredFile] | None:
    """The files that `only_inputs` chose for this process. None for an ordinary build."""
    if not (listing := os.environ.get(_VARIABLE)):
        return None
    paths = json.loads(Path(listing).read_text())
    return in_order(
        [
            StoredFile(name, Path(path), None if said is None else stated.from_json(said))
            for name, (path, said) in paths.items()
        ]
    )


def _find(raw: Path, hashes: Mapping[str, str]) -> dict[str, Path]:
    reader = Reader(raw)
    held: dict[str, Path] = {}
    for file in stored_files(raw):
        with suppress(InputError):
            held.setdefault(reader.identity(file), file.path)
    return {
        name: path
        for name, digest in hashes.items()
        if name.startswith(tuple(f"{folder}/" for folder in FOLDERS)) and (path := held.get(digest))
    }


def _missing(name: str, digest: str, is_changed: bool) -> str:
    state = "holds other content; move it away" if is_changed else "is missing"
    is_pinned = name in pins() and pins()[name].identity == digest
    remedy = "Run `polarization fetch`" if is_pinned else "Get that file, and `polarization add` it"
    return f"  {name} (SHA-256 {digest[:12]}...) {state}. {remedy}."
