"""What was said of a stored file when it came in. It lies beside the file, as `NAME.stated.json`.

Versions before 0.4.0 wrote it into the file's name, as in `added-003_year-2027+state-OH_oh.csv`.
Such a file keeps its name, which exports cite, and `from_old_name` reads it.
"""

import json
import re
from dataclasses import asdict
from datetime import date
from typing import Any

from polarization.sources.tabular.context import Stated

SUFFIX = ".stated.json"
_OLD = re.compile(
    r"added-\d+_(?:year-(?P<year>\d{4})|as-is)(?:\+state-(?P<state>[A-Z]{2}))?"
    r"(?:\+chamber-(?P<chamber>house|senate))?(?:\+on-(?P<on>\d{4}-\d\d-\d\d))?"
    r"(?P<reelected>\+reelected)?_(?P<name>.*)",
    re.DOTALL,
)
# A folder of Open States' rosters, or a dataset from LegiScan's API.
_OLD_FETCHED = r"openstates/[a-z]{2}\.csv|legiscan_[A-Z]{2}_\d{4}-\d{4}_\d+_\w+\.zip"


def as_json(stated: Stated) -> str:
    said = {name: value for name, value in asdict(stated).items() if value}
    return json.dumps(said, default=str, sort_keys=True, ensure_ascii=False)


def from_json(said: Any) -> Stated:
    """Raises ValueError or TypeError for anything that `as_json` could not have written."""
    stated = Stated(
        **said
        | {
            "columns": tuple((str(a), str(b)) for a, b in said.get("columns", ())),
            "confirmed": tuple(map(str, said.get("confirmed", ()))),
            "fetched_on": date.fromisoformat(said["fetched_on"]) if "fetched_on" in said else None,
        }
    )
    texts = stated.state, stated.chamber, stated.release
    if not isinstance(stated.year or 0, int) or not all(isinstance(t or "", str) for t in texts):
        raise TypeError
    return stated


def from_old_name(name: str) -> tuple[Stated, str] | None:
    """What the name below a folder of `data/raw/` says, and the file's own name."""
    if not (said := _OLD.fullmatch(name)):
        return None
    stated = Stated(
        int(said["year"]) if said["year"] else None,
        said["state"],
        said["chamber"],
        confirmed=("reelected",) * bool(said["reelected"]),
        is_fetched=bool(re.fullmatch(_OLD_FETCHED, said["name"])),
        fetched_on=date.fromisoformat(said["on"]) if said["on"] else None,
    )
    return stated, said["name"].rpartition("/")[2]
