"""Typed rows from the export."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import fields
from itertools import starmap
from typing import Any, TypeVar

import duckdb

from polarization.report.rows import Row

R = TypeVar("R", bound=Row)
Key = TypeVar("Key", bound=Hashable)


class Reader:
    def __init__(self, export: duckdb.DuckDBPyConnection) -> None:
        self._export = export
        # By a kind and some of its columns, its rows by their values in those.
        self._groups: dict[object, dict[Any, list[Any]]] = {}

    def select(self, kind: type[R], query: str, *values: object) -> list[R]:
        """The rows of a query that has at least the columns of this kind."""
        columns = ", ".join(f'"{field.name}"' for field in fields(kind))
        found = self._export.execute(f"select {columns} from ({query})", values)
        return list(starmap(kind, found.fetchall()))

    def where(self, kind: type[R], **values: object) -> list[R]:
        """The rows of a small table whose columns have these values."""
        if (key := (kind, *values)) not in self._groups:
            whole = f"from {kind.table} order by all"
            rows = self.where(kind) if values else self.select(kind, whole)
            self._groups[key] = grouped(rows, lambda row: tuple(getattr(row, n) for n in values))
        return list(self._groups[key].get(tuple(values.values()), ()))

    def one(self, kind: type[R], **values: object) -> R | None:
        """The first such row, if there is any."""
        return next(iter(self.where(kind, **values)), None)

    def the(self, kind: type[R], **values: object) -> R:
        """The first such row, which every export has."""
        return self.where(kind, **values)[0]


def grouped(rows: Iterable[R], key: Callable[[R], Key]) -> dict[Key, list[R]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return dict(groups)
