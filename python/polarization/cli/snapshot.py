"""What `polarization update` says has changed between two exports."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import duckdb
import pandas as pd

from polarization.sources.tabular.context import first_few

_CHAMBER = ["state", "chamber"]
_MOST_CHAMBERS = 5
_TABLES = ("build_info", "source_files", "legislator_scores", "chamber_polarization")
# Each chamber's last year that has a roster, as in its brief.
_GAPS = """
    from chamber_polarization where measure = 'party_gap' and evidence is distinct from 'projection'
    qualify year = max(year) over (partition by state, chamber)
"""
_MEMBERS = "from legislator_scores qualify year = max(year) over (partition by state, chamber)"


@dataclass(frozen=True)
class Snapshot:
    built_at: datetime
    files: set[tuple[str, str]]
    members: pd.DataFrame
    gaps: pd.DataFrame

    @classmethod
    def of(cls, export: Path) -> "Snapshot | None":
        """None if there is no export, or it lacks these tables."""
        try:
            with duckdb.connect() as tables:
                for name in _TABLES:
                    tables.read_parquet(str(export / f"{name}.parquet")).create_view(name)
                return cls(
                    tables.sql("select built_at from build_info").fetchall()[0][0],
                    _read_files(tables.table("source_files").df()),
                    tables.sql(_MEMBERS).df(),
                    tables.sql(_GAPS).df(),
                )
        except duckdb.Error:
            return None

    def since(self, before: "Snapshot | None") -> list[str]:
        if before is None:
            return ["There is no earlier export to compare with."]
        return [
            "Since the last export:",
            _files(before.files, self.files),
            *_members(before.members, self.members),
            *_chambers(before.gaps, self.gaps),
        ]


def _read_files(files: pd.DataFrame) -> set[tuple[str, str]]:
    read = files[files.reindex(columns=["status"]).status != "skipped"]
    return set(zip(read.path, read.sha256.fillna(""), strict=True))


def _files(before: set[tuple[str, str]], after: set[tuple[str, str]]) -> str:
    parts = []
    for what, files in {"new": after - before, "no longer read": before - after}.items():
        paths = sorted(path for path, _ in files)
        if len(paths) > 4:
            folders = pd.Series(paths).str.partition("/")[0].value_counts()
            paths = [f"{count} in {folder}/" for folder, count in folders.items()]
        if paths:
            parts.append(f"{len(files)} {what} ({', '.join(paths)})")
    return f"Files: {'; '.join(parts) or 'the same'}."


def _members(before: pd.DataFrame, after: pd.DataFrame) -> list[str]:
    arrived, left = _absent(after, before), _absent(before, after)
    chambers = len(pd.concat([arrived, left])[_CHAMBER].drop_duplicates())
    lines = [
        f"Members: {len(arrived):,} arrived and {len(left):,} left, in {chambers} of the chambers."
        if chambers
        else "Members: the same."
    ]
    for what, rows in {"Arrived": arrived, "Left": left}.items():
        if len(rows):
            names = rows.state + " " + rows.chamber + ", " + rows.name
            lines.append(f"  {what}: {first_few(sorted(names))}.")
    then, now = ((rows.basis == "published").sum() for rows in (before, after))
    if then != now:
        lines.append(f"  {now:,} have a published score, where {then:,} had.")
    return lines


def _absent(members: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    """A new release gives people new ids, and a new roster may respell them. One match will do."""
    is_found = pd.Series(False, members.index)
    for column in ("openstates_id", "name", "member_id"):
        # The ids of two releases are unrelated, and may coincide.
        key = [*_CHAMBER, column, *(["member_release"] if column == "member_id" else [])]
        known = pd.MultiIndex.from_frame(others[key].dropna(subset=column))
        is_found |= pd.MultiIndex.from_frame(members[key]).isin(known)
    return members[~is_found]


def _chambers(before: pd.DataFrame, after: pd.DataFrame) -> list[str]:
    both = after.merge(before, on=_CHAMBER, suffixes=("", "_before"))
    both["move"] = (both.value.round(2) - both.value_before.round(2)).abs().round(2)
    moved = both[both.move > 0].sort_values(["move", *_CHAMBER], ascending=[False, True, True])
    if moved.empty:
        return ["Chambers: no party gap moved."]
    lines = [f"Chambers: the party gap moved in {len(moved)}, and most in these."]
    for row in moved.head(_MOST_CHAMBERS).to_dict("records"):
        is_estimate = pd.notna(row["lower_80"])
        basis = (
            "estimate; 80% range {lower_80:.2f} to {upper_80:.2f}" if is_estimate else "published"
        )
        line = "  {state} {chamber}: {value_before:.2f} in {year_before}, now {value:.2f} in {year}"
        lines.append(f"{line} ({basis})".format(**row))
    then, now = before.release.max(), after.release.max()
    if then != now:
        lines.append(
            f"  The series now extends release {now}, not {then}. Each release re-estimates the "
            "past, so these moves are in part revisions."
        )
    return lines
