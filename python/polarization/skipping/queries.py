"""Skip a SQL model or a test whose text, and the tables that it reads, are as they were.

That is safe only for a query that reads nothing else: no file, clock or random number. DuckDB's
parser says which those are. Any other query is always run.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import duckdb

from polarization.common.keys import key_for
from polarization.skipping.ledger import WHOLE, Content, Ledger, Name, batches, of_states

# A model that reads fewer is built for all its states at once.
_MANY_ROWS = 100_000
_CLOCKS = {"current_date", "current_time", "current_timestamp", "localtime", "localtimestamp"}
_SERIES = {"generate_series", "range", "unnest"}
# DuckDB marks most unsteady functions, but not its macros, nor those that read its settings. It
# also marks the forms of `+` and the like that take a time zone, which we let pass.
_UNSTEADY = """select lower(function_name) as name from duckdb_functions() group by all
    having (bool_and(stability != 'CONSISTENT') and name != 'error')
        or regexp_matches(name, '^(current_|get(env|variable|_current)|(today|ago|age)$)')"""
_FUNCTIONS = "select distinct lower(function_name) from duckdb_functions()"
# The module behind the SQL functions whose names start with `polarization_`.
_OUR_FUNCTIONS = "polarization.warehouse.functions"


@dataclass(frozen=True)
class Query:
    sql: str
    # Each parent as the SQL spells it.
    parents: dict[str, Name]
    # All else that decides the result, such as a model's contract.
    config: object = None


@dataclass(frozen=True)
class Plan:
    """Keep the rows of some states, or none, and add those of the `queries`."""

    kept_states: list[str]
    queries: list[str]
    is_unchanged: bool = False


class Queries:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._making: dict[Name, dict[str, str]] = {}
        # The keys of each test that is run by the rule, to be noted if it passes.
        self.tests: dict[str, dict[str, str]] = {}

    def plan(self, name: Name, query: Query, is_by_state: bool) -> Plan:
        """A model `is_by_state` if each state's rows come from that state's rows alone."""
        if (parents := self._parents(query)) is None:
            return Plan([], [query.sql])
        self._ledger.made_by[name] = code = _code_key(query)
        keys = _keys(code, parents, is_by_state)
        kept, is_unchanged = self._ledger.standing(name, keys)
        if is_unchanged:
            return Plan([], [], is_unchanged)
        self._making[name] = keys
        if WHOLE in keys:
            return Plan([], [query.sql])
        due = sorted(keys.keys() - kept.keys())
        is_small = sum(content.rows for content in parents.values()) < _MANY_ROWS
        groups = [due] if due and is_small else batches(due)
        return Plan(sorted(kept), [_only(query.sql, parents, states) for states in groups])

    def made(self, name: Name) -> None:
        if name in self._making:
            self._ledger.made(name, self._making.pop(name), {})

    def untested(self, test: str, query: Query, is_by_state: bool) -> str | None:
        """The test's SQL for the rows that it has not passed on, if there are any."""
        if (parents := self._parents(query)) is None:
            return query.sql
        self.tests[test] = keys = _keys(_code_key(query), parents, is_by_state)
        passed = self._ledger.recall(test) or {}
        if not (due := [part for part, key in keys.items() if passed.get(part) != key]):
            return None
        return query.sql if len(due) == len(keys) else _only(query.sql, parents, due)

    def carry_over(self, test: str) -> bool:
        """Let a test stand, if it passed in the last build."""
        if key := self._ledger.recall(test):
            self.tests[test] = key
        return bool(key)

    def note_passes(self, passed: list[str]) -> None:
        self._ledger.note(
            {test: key if test in passed else None for test, key in self.tests.items()}
        )

    def _parents(self, query: Query) -> dict[str, Content] | None:
        """None unless they are all that the query reads."""
        # A build is trusted only after one in which that held for every query.
        named = set() if self._ledger.is_trusted else self._tables_in(query.sql)
        if named is None or not named <= set(query.parents.values()):
            return None
        found = {spelt: self._ledger.content(name) for spelt, name in query.parents.items()}
        known = {spelt: content for spelt, content in sorted(found.items()) if content}
        return known if len(known) == len(found) else None

    def _tables_in(self, sql: str) -> set[Name] | None:
        with self._ledger.cursor() as cursor:
            parse = "select json_serialize_sql(?, skip_null := true, skip_empty := true)"
            [(tree,)] = cursor.execute(parse, [sql]).fetchall()
        nodes = list(_nodes(json.loads(tree), frozenset()))
        if nodes[0][0]["error"] or any(self._is_unsteady(node) for node, _ in nodes):
            return None
        return {
            (node.get("schema_name", ""), node["table_name"])
            for node, steps in nodes
            if node.get("type") == "BASE_TABLE"
            and ("schema_name" in node or node["table_name"] not in steps)
        }

    def _is_unsteady(self, node: dict[str, Any]) -> bool:
        if node.get("type") == "TABLE_FUNCTION":
            return node["function"]["function_name"] not in _SERIES
        return (
            "sample" in node
            or node.get("type") == "SHOW_REF"
            or node.get("function_name", "").lower() in self._unsteady_functions
            or not _CLOCKS.isdisjoint(map(str.lower, node.get("column_names", ())))
        )

    @cached_property
    def _unsteady_functions(self) -> set[str]:
        """Any that a user has added is among them, since we cannot see its code."""
        with self._ledger.cursor() as warehouse, duckdb.connect() as bare:
            asked = (bare, _UNSTEADY), (bare, _FUNCTIONS), (warehouse, _FUNCTIONS)
            marked, built_in, known = ({n for (n,) in c.sql(q).fetchall()} for c, q in asked)
        return marked | {name for name in known - built_in if not name.startswith("polarization_")}


def _nodes(tree: object, steps: frozenset[str]) -> Iterator[tuple[dict[str, Any], frozenset[str]]]:
    """Each node of a parsed query, with the names of the `with` steps that it can see."""
    if isinstance(tree, dict):
        yield tree, steps
        for step in tree.get("cte_map", {}).get("map", ()):
            yield from _nodes(step["value"], steps)
            steps |= {step["key"]}
        tree = [value for name, value in tree.items() if name != "cte_map"]
    for branch in tree if isinstance(tree, list) else ():
        if isinstance(branch, dict | list):
            yield from _nodes(branch, steps)


def _code_key(query: Query) -> str:
    ours = re.search(r"polarization_\w+\(", query.sql) and key_for(_OUR_FUNCTIONS)
    return key_for(__name__, query.sql, query.config, ours)


def _keys(code: str, parents: dict[str, Content], is_by_state: bool) -> dict[str, str]:
    states = {state for own in parents.values() for state in own.states if is_by_state}
    return {
        part: key_for(__name__, code, [content.part(part) for content in parents.values()])
        for part in sorted(states) or [WHOLE]
    }


def _only(sql: str, parents: dict[str, Content], states: list[str]) -> str:
    for spelt in (spelt for spelt, content in parents.items() if content.has_states):
        sql = sql.replace(spelt, f"(select * from {spelt} where {of_states(states)})")
    return sql
