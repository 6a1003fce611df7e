"""Whether each stored file is used, superseded or skipped, and why."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from polarization.sources.chambers import KEY
from polarization.sources.checks import SCHEMAS
from polarization.sources.kind import FEATURE_KEY, FEATURES
from polarization.sources.store.door import Record, Store

USED, SUPERSEDED, SKIPPED = "used", "superseded", "skipped"
# What a later file replaces at a time, by source.
_SUBJECTS = {
    "rosters": KEY,
    "seats": KEY,
    "roll_call_ids": ["roll_call_id"],
    "link_overrules": ["member_release", "openstates_id"],
    "presidential_returns": ["state", "year"],
    **{source: list(FEATURE_KEY) for source, schema in SCHEMAS.items() if schema == FEATURES},
}


@dataclass(frozen=True)
class Standing:
    record: Record
    status: str
    reason: str = ""
    # Whether no later file replaces any of it.
    is_whole: bool = False


def standings(store: Store, records: list[Record]) -> list[Standing]:
    """`records` must hold all the files that could replace any of them."""
    ranked = sorted(records, key=lambda r: (r.file.precedence, r.file.name), reverse=True)
    given = {r.file.name: subjects(store, r) for r in ranked if not (r.refusal or r.verdict.unused)}
    replaced = _replaced(given)
    releases: dict[tuple[str, str | None], str] = {}
    found = {}
    for record in ranked:
        file = record.file
        if cause := record.refusal or record.verdict.unused:
            found[file.name] = Standing(record, SKIPPED, without_name(cause, record))
            continue
        total, replacing = sum(map(len, given[file.name].values())), list[str]()
        if record.release:
            total, rival = total + 1, releases.setdefault((file.folder, record.release), file.name)
            replacing = [rival] * (rival != file.name)
        for family in given[file.name]:
            replacing += replaced[file.name, family]
        found[file.name] = _standing(record, total, replacing)
    return [found[record.file.name] for record in records]


def _replaced(given: dict[str, dict[str, np.ndarray]]) -> dict[tuple[str, str], list[str]]:
    """For each thing of a file's that one before it in `given` has too, the first such file."""
    found = {}
    for family in {family for own in given.values() for family in own}:
        things = {name: own[family] for name, own in given.items() if family in own}
        names, sizes = np.array(list(things), object), list(map(len, things.values()))
        givers = pd.Series(np.repeat(range(len(names)), sizes))
        firsts = givers.groupby(np.concatenate(list(things.values())), sort=False).transform("min")
        for at, first in enumerate(np.split(firsts.to_numpy(), np.cumsum(sizes)[:-1])):
            found[names[at], family] = names[first[first != at]].tolist()
    return found


def subjects(store: Store, record: Record) -> dict[str, np.ndarray]:
    """A hash of each thing that a file gives. A feature is one, whichever kind of file gives it."""
    found = {}
    if chambers := record.chambers.get("rosters"):
        return {"rosters": pd.util.hash_array(np.array(chambers, object))}
    for source in (source for source in record.sources if source in _SUBJECTS):
        rows = store.rows(source, [record]).to_table(columns=_SUBJECTS[source]).to_pandas()
        if "feature" in rows:
            source, rows = "features", rows.assign(feature=rows.feature.str.lower())
        found[source] = pd.util.hash_pandas_object(rows, index=False, categorize=False).unique()
    return found


def _standing(record: Record, total: int, replacing: list[str]) -> Standing:
    names = list(dict.fromkeys(replacing))
    by = f"{names[0]}{f' and {len(names) - 1} more' * (len(names) > 1)}" if names else ""
    left_out = [without_name(cause, record) for cause in record.faults + record.verdict.left_out]
    if total and len(replacing) == total:
        return Standing(record, SUPERSEDED, f"All that it gives comes from {by}.")
    if not total and record.faults and "seats" in record.sources:
        return Standing(record, SKIPPED, " ".join(left_out))
    if not total and record.checked:
        reason = " ".join(left_out) or "Other files already give all that it holds."
        return Standing(record, SUPERSEDED, reason)
    reasons = [f"Part of what it gives comes from {by}."] * bool(names) + left_out[:3]
    return Standing(record, USED, " ".join(reasons), not names)


def without_name(cause: str, record: Record) -> str:
    name = record.file.original_name
    return " ".join(line.removeprefix(name).lstrip(":, ") for line in cause.splitlines())
