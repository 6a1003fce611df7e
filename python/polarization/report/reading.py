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
        self._whole: dict[type, list[Any]] = {}

    def select(self, kind: type[R], query: str, *values: object) -> list[R]:
        """The rows of a query that has at least the columns of this kind."""
        columns = ", ".join(f'"{field.name}"' for field in fields(kind))
        found = self._export.execute(f"select {columns} from ({query})", values)
        return list(starmap(kind, found.fetchall()))

    def where(self, kind: type[R], **values: object) -> list[R]:
        """The rows of a small table whose columns have these values."""
        if kind not in self._whole:
            self._whole[kind] = self.select(kind, f"from {kind.table} order by all")
        wanted = values.items()
        return [row for row in self._whole[kind] if all(getattr(row, k) == v for k, v in wanted)]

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
