"""The export's DuckDB file: the last export's, with the tables that have changed written again."""

import shutil
from dataclasses import dataclass, field
from typing import Any

import duckdb

from polarization.common.keys import key_for
from polarization.common.paths import DATABASE
from polarization.common.sql import identifier, literal
from polarization.export.draft import Draft
from polarization.skipping.ledger import of_states, relation

# In a table with more rows, a changed state's are replaced, and so come last.
_MANY_ROWS = 10**5
# A table with more is read a state at a time, since sorting it would take too much memory.
_TOO_MANY_TO_SORT = 10**6


@dataclass(frozen=True)
class PublicTable:
    name: str
    schema: str = "main"
    description: str = ""
    # Descriptions, by column name.
    columns: dict[str, str] = field(default_factory=dict)
    has_csv: bool = True
    # The warehouse then has a rebuilt state's rows after the others'.
    is_by_state: bool = False


@dataclass(frozen=True)
class Copy:
    """A public table as it is exported, which is with a column `dataset`."""

    table: PublicTable
    query: str
    # One for each state, if a state's rows may be replaced alone.
    state_queries: dict[str, str]
    described: dict[str, str]
    # What all of its rows were made by, or None if we cannot tell. And a hash of each state's.
    key: str | None
    parts: dict[str, str]

    @classmethod
    def of(cls, table: PublicTable, draft: Draft, dataset: str, about_dataset: str) -> "Copy":
        name, select = (table.schema, table.name), "select *"
        with draft.ledger.cursor() as warehouse:
            names = warehouse.sql(f"from {relation(name)}").columns
        known = {column.lower(): text for column, text in table.columns.items()}
        described = {column: known.get(column.lower(), "") for column in names}
        if "dataset" not in map(str.lower, names):
            select += f", {literal(dataset)} as dataset"
            described["dataset"] = about_dataset
        query, by_state = f"{select} from {relation(name)}", {}
        if not (code := draft.ledger.made_by.get(name)):
            return cls(table, query, {}, described, None, {})
        content = draft.content(table.name)
        key = key_for(__name__, code, content.layout, query, described, table.description)
        if table.is_by_state and content.rows > _MANY_ROWS:
            by_state = {at: f"{query} where state = {literal(at)}" for at in content.states}
        if by_state and content.rows > _TOO_MANY_TO_SORT:
            query = " union all ".join(by_state.values())
        elif table.is_by_state:
            query += " order by state, rowid"
        return cls(table, query, by_state, described, key, content.parts)


def write_database(draft: Draft, copies: list[Copy], inputs: list[str]) -> None:
    """`inputs` stand for the files that the build has read."""
    made = {copy.table.name: [copy.key, copy.parts] for copy in copies}
    earlier = draft.earlier_key(DATABASE) or {"tables": {}, "inputs": []}
    # A file keeps dropped rows in its free space, so it is not reused if anything is withdrawn.
    is_reused = (
        earlier["tables"]
        and earlier["tables"].keys() <= made.keys()
        and all(key for key, _ in earlier["tables"].values())
        and set(earlier["inputs"]) <= set(inputs)
    )
    if is_reused:
        shutil.copyfile(draft.live / DATABASE, draft.folder / DATABASE)
    held = earlier["tables"] if is_reused else {}
    with draft.ledger.cursor() as warehouse:
        # BI drivers lag: DuckDB 2's own format opens in no 1.x client.
        path = literal(str(draft.folder / DATABASE))
        warehouse.execute(f"attach {path} as new_export (storage_version 'v1.0.0')")
        try:
            with warehouse.cursor() as copying:
                copying.begin()
                for copy in copies:
                    _update(copying, copy, *held.get(copy.table.name, (None, {})))
                copying.commit()
            # Detaching does this too, but must not be the step that finds the disk full.
            warehouse.execute("checkpoint new_export")
        finally:
            warehouse.execute("detach database if exists new_export")
    draft.made(DATABASE, {"tables": made, "inputs": inputs})


def _update(warehouse: duckdb.DuckDBPyConnection, copy: Copy, key: Any, parts: Any) -> None:
    name, is_alike = f"new_export.main.{identifier(copy.table.name)}", key and key == copy.key
    if is_alike and parts == copy.parts:
        return
    changed = sorted({state for state, _ in parts.items() ^ copy.parts.items()})
    if is_alike and 2 * len(changed) <= len(copy.state_queries):
        warehouse.execute(f"delete from {name} where {of_states(changed)}")
        for query in filter(None, map(copy.state_queries.get, changed)):
            warehouse.execute(f"insert into {name} {query}")
        return
    warehouse.execute(f"create or replace table {name} as {copy.query}")
    comments = {f"column {name}.{identifier(own)}": text for own, text in copy.described.items()}
    for subject, text in {f"table {name}": copy.table.description, **comments}.items():
        if text:
            warehouse.execute(f"comment on {subject} is {literal(text)}")
