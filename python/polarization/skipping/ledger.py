"""The table `built_from`: for each piece of work, the key of what it was last done from.

An entry also holds the hash of the result, and counts only while the result still has that hash.
So neither a kill nor an edit by hand can make a stale table look fresh.
"""

import json
import threading
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

import duckdb

from polarization.common.sql import identifier, literal

# A schema, and a table in it.
Name = tuple[str, str]
# The one part of a table that is not taken state by state.
WHOLE = ""
# What a part warned of, by the warning's origin.
Warnings = dict[str, str]
# So many states are taken at a time, which bounds the memory.
_BATCH = 10
_STATE = "coalesce(state::varchar, '')"


@dataclass(frozen=True)
class Content:
    """A table's columns, and the count and hash of its rows: each state's, if it has states."""

    layout: str
    parts: dict[str, str]
    has_states: bool

    @classmethod
    def of(cls, rows: duckdb.DuckDBPyRelation) -> "Content":
        """Rows count in any order, since SQL promises none. A list's hash ignores leading zeros."""
        cells = (
            f"hash(len({name}), {name})" if kind.id == "list" else f"hash({name})"
            for name, kind in zip(map(identifier, rows.columns), rows.types, strict=True)
        )
        has_states = "state" in rows.columns
        part = _STATE if has_states else "''"
        total = f"concat(count(*), ' ', sum(hash(hash({', '.join(cells)}))))"
        parts = dict(sorted(rows.aggregate(f"{part}, {total}", "all").fetchall(), key=str))
        return cls(layout(rows), parts, has_states)

    @classmethod
    def unread(cls, columns: str, keys: dict[str, str | None]) -> "Content":
        """For rows that are known by a key for each state, and that count for nothing in `rows`."""
        return cls(columns, {state: f"0 {key}" for state, key in keys.items()}, has_states=True)

    def part(self, state: str) -> object:
        """What one state's work, or else the whole's, can see of the table."""
        return self.layout, self.parts.get(state) if state and self.has_states else self.parts

    @property
    def rows(self) -> int:
        return sum(int(part.split()[0]) for part in self.parts.values())

    @property
    def states(self) -> list[str]:
        return sorted(self.parts.keys() - {WHOLE})


class Ledger:
    """One build's. With `is_fresh` it remembers nothing, and so all is done again.

    It `is_trusted` if the code and the warehouse are as the last whole build left them. A table
    then still has the hash in its entry, and is not read to make sure.
    """

    def __init__(
        self,
        warehouse: duckdb.DuckDBPyConnection,
        schema: str,
        is_fresh: bool,
        is_trusted: bool = False,
    ) -> None:
        self.is_trusted = is_trusted
        self._warehouse, self._table = warehouse.cursor(), f"{identifier(schema)}.built_from"
        self._warehouse.execute(
            f"""create schema if not exists {identifier(schema)};
            create table if not exists {self._table} (work varchar primary key, entry varchar)"""
        )
        if is_fresh:
            self._warehouse.execute(f"delete from {self._table}")
        rows = self._warehouse.sql(f"from {self._table}").fetchall()
        self._entries: dict[str, Any] = {work: json.loads(entry) for work, entry in rows}
        # As the last build left them.
        self.earlier = dict(self._entries)
        self._contents: dict[Name, Content | None] = {}
        # Of each table that is being made again, the content of the states that it keeps.
        self._kept: dict[Name, Content] = {}
        self._lock, self._hashing = threading.Lock(), defaultdict[Name, Any](threading.Lock)
        # The key of the code behind each table that this build has made or kept by the rule.
        self.made_by: dict[Name, str] = {}

    def close(self) -> None:
        self._warehouse.close()

    def cursor(self) -> duckdb.DuckDBPyConnection:
        with self._lock:
            return self._warehouse.cursor()

    def recall(self, work: str) -> Any:
        return self._entries.get(work)

    def note(self, entries: dict[str, Any]) -> None:
        with self._lock:
            if new := {work: own for work, own in entries.items() if own != self.recall(work)}:
                self._warehouse.execute(
                    f"insert or replace into {self._table} select unnest(?), unnest(?)",
                    [list(new), list(map(json.dumps, new.values()))],
                )
                self._entries |= new

    def content(self, name: Name) -> Content | None:
        """None if there is no such table. Ask only once this build is done with making it."""
        with self._hashing[name]:
            if name not in self._contents:
                entry = self.is_trusted and self.recall(relation(name))
                self._contents[name] = Content(**entry["content"]) if entry else self._read(name)
            return self._contents[name]

    def vouch(self, name: Name, content: Content) -> None:
        """For a source whose files' hashes say what it holds, without reading it."""
        self._contents[name] = content

    def _read(self, name: Name) -> Content | None:
        with self.cursor() as cursor:
            try:
                rows = cursor.sql(f"from {relation(name)}")
            except duckdb.CatalogException:
                return None
            kept = self._kept.pop(name, None)
            if not kept or not kept.states or kept.layout != layout(rows):
                return Content.of(rows)
            found = rows.aggregate(_STATE, "all").fetchall()
            due = sorted({state for (state,) in found} - kept.parts.keys())
            new = Content.of(rows if WHOLE in due else rows.filter(of_states(due or [WHOLE])))
            return replace(kept, parts=dict(sorted((kept.parts | new.parts).items(), key=str)))

    def standing(self, name: Name, keys: dict[str, str]) -> tuple[dict[str, Warnings], bool]:
        """The parts of a table that were made from these keys, and whether it has no others.

        If it has, its entry is dropped until `made` is called.
        """
        entry, kept = self.recall(relation(name)), {}
        same = [part for part, key in keys.items() if entry and entry["keys"].get(part) == key]
        if same and (content := self.content(name)) and vars(content) == entry["content"]:
            kept = {part: entry["warnings"].get(part, {}) for part in same}
            if entry["keys"] == keys:
                return kept, True
            parts = {state: own for state, own in content.parts.items() if state in kept}
            self._kept[name] = replace(content, parts=parts)
        self._contents.pop(name, None)
        self.note({relation(name): None})
        return kept, False

    def made(self, name: Name, keys: dict[str, str], warnings: dict[str, Warnings]) -> None:
        content = self.content(name)
        assert content
        said = {part: own for part, own in warnings.items() if own}
        entry = {"keys": keys, "content": vars(content), "warnings": said}
        self.note({relation(name): entry | {"code": self.made_by.get(name)}})

    def is_as_before(self, name: Name) -> bool:
        """Whether a table that this build is done with has the rows that the last one left."""
        before, now = self.earlier.get(relation(name)), self.recall(relation(name))
        return bool(before and now and before["content"] == now["content"])

    def carry_over(self, name: Name) -> list[Warnings] | None:
        """Let a table stand as the last build made it, and give its warnings. None if it cannot."""
        entry = self.recall(relation(name))
        if not (entry and entry.get("code")):
            return None
        self.made_by[name] = entry["code"]
        return list(entry["warnings"].values())


def layout(rows: duckdb.DuckDBPyRelation) -> str:
    return repr([*rows.columns, *map(str, rows.types)])


def relation(name: Name) -> str:
    return ".".join(map(identifier, name))


def batches(states: list[str]) -> list[list[str]]:
    return [states[at : at + _BATCH] for at in range(0, len(states), _BATCH)]


def of_states(states: list[str]) -> str:
    """A filter for these states, in order. The range lets DuckDB pass over most others unread."""
    among = list(map(literal, states))
    return f"state between {among[0]} and {among[-1]} and state in ({', '.join(among)})"
