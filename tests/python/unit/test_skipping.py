"""The rule for skipping work, on a warehouse in memory."""

from logging.handlers import BufferingHandler

import duckdb
import pandas as pd
import pytest

from polarization import notices
from polarization.common import keys
from polarization.skipping import fits
from polarization.skipping.ledger import Content, Ledger
from polarization.skipping.queries import Queries, Query

ROWS = pd.DataFrame({"state": ["OH", "UT"], "house": [1.0, 2.0]})
VALUES = pd.DataFrame({"feature": ["a", "b"], "value": [0.1, 0.2]})
MODEL, PARENT = ("main", "model"), '"memory"."main"."parent"'
TEST = Query(f"from {PARENT}", {PARENT: ("main", "parent")})
CALLS = []


@pytest.fixture
def warehouse():
    CALLS.clear()
    with duckdb.connect() as connection:
        connection.from_df(ROWS).create("parent")
        yield connection


def ours(function):
    function.__module__ = "polarization.fits"
    return function


@ours
def total(rows, values, seed):
    CALLS.append(1)
    return {"sums": pd.DataFrame({"total": [rows.house.sum() / 7, None]})}


def stored(warehouse, fit, is_fresh=False):
    fits.store(Ledger(warehouse, "notes", is_fresh), warehouse, MODEL, fit)
    return warehouse.sql("from model order by all").fetchall()


def fitted(warehouse, rows=ROWS, values=VALUES, seed=0, **options):
    relations = map(warehouse.from_df, (rows, values))
    return stored(warehouse, fits.fit_once(total, *relations, seed), **options)


def test_the_same_inputs_are_fitted_once_whatever_their_order(warehouse):
    assert fitted(warehouse) == fitted(warehouse, ROWS[::-1], VALUES[::-1])
    assert len(CALLS) == 1


@pytest.mark.parametrize(
    "change",
    [
        {"rows": ROWS.assign(house=[1.0, 2.0 + 1e-15])},
        {"values": VALUES.assign(feature=["a", "c"])},
        {"values": VALUES.rename(columns={"value": "other"})},
        {"values": VALUES.assign(value=[0.2, 0.1])},
        {"values": pd.concat([VALUES, VALUES])},
        {"seed": 1},
        {"is_fresh": True},
    ],
)
def test_any_other_input_is_fitted_again(warehouse, change):
    fitted(warehouse)
    fitted(warehouse, **change)
    assert len(CALLS) == 2


@pytest.mark.parametrize("harm", ["drop table model", "delete from model where rowid = 0"])
def test_a_table_that_was_edited_by_hand_is_made_again(warehouse, harm):
    first = fitted(warehouse)
    warehouse.execute(harm)
    assert fitted(warehouse) == first


def test_only_a_change_to_the_code_behind_a_fit_has_it_fitted_again(
    warehouse, monkeypatch, tmp_path
):
    (package := tmp_path / "polarization").mkdir()
    (package / "fits.py").write_text("def fit():\n    from polarization import draws")
    monkeypatch.setattr(keys, "_ROOT", tmp_path)
    monkeypatch.setattr(keys, "_version", keys._version.__wrapped__)
    for draws, words in ((1, "a"), (1, "b"), (2, "b")):
        (package / "draws.py").write_text(f"DRAWS = {draws}")
        (package / "report.py").write_text(f"WORDS = {words!r}")
        fitted(warehouse)
    assert len(CALLS) == 2


def test_anyone_elses_function_is_always_run_and_a_frame_is_no_input(warehouse):
    def theirs(rows):
        CALLS.append(1)
        return rows

    for _ in range(2):
        stored(warehouse, fits.fit_once(theirs, warehouse.table("parent")))
    assert len(CALLS) == 2
    with pytest.raises(TypeError, match="cannot hash a DataFrame"):
        stored(warehouse, fits.fit_once(theirs, ROWS))


def test_a_kept_result_warns_as_the_fit_did(warehouse, monkeypatch):
    @ours
    def warns(rows):
        CALLS.append(1)
        notices.warn("A correction was left aside.")
        return rows

    said = BufferingHandler(10)
    monkeypatch.setattr(notices.log, "handlers", [said])
    for _ in range(2):
        stored(warehouse, fits.fit_once(warns, warehouse.table("parent")))
    assert [record.getMessage() for record in said.buffer] == ["A correction was left aside."] * 2
    assert len(CALLS) == 1


def test_only_the_state_that_changed_is_fitted_again(warehouse):
    @ours
    def totals(votes, rows):
        CALLS.extend(rows.state)
        return rows.assign(yeas=sum(map(sum, votes["yeas"].to_pylist())))

    def yeas(*lists):
        states = ["UT", "OH", "UT"][: len(lists)]
        votes = warehouse.sql(f"select unnest({states}) as state, unnest({[*lists]}) as yeas")
        inputs = fits.AsArrow(votes), warehouse.table("parent")
        return [row[-1] for row in stored(warehouse, fits.fit_by_state(totals, votes, *inputs))]

    assert yeas([1, 2], [4], [8]) == yeas([8], [4], [1, 2]) == [4, 11]
    assert yeas([1, 3], [4], [8]) == [4, 12]
    assert CALLS == ["OH", "UT", "UT"]
    # DuckDB gives these two lists one hash.
    yeas([1, 3], [0, 4], [8])
    assert CALLS[3:] == ["OH"]
    assert yeas([12]) == [12]


def test_a_column_that_was_all_null_takes_its_type_from_a_state_fitted_later(warehouse):
    @ours
    def notes(rows):
        return rows.assign(note="large" if rows.house.max() > 5 else None)

    def notes_of(house):
        rows = warehouse.from_df(ROWS.assign(house=[1.0, house]))
        return [row[-1] for row in stored(warehouse, fits.fit_by_state(notes, rows, rows))]

    assert [notes_of(house) for house in (2, 9, 3)] == [[None, None], [None, "large"], [None, None]]


def test_several_frames_come_back_apart_and_an_empty_one_keeps_its_columns(warehouse):
    rows = warehouse.table("parent")
    stored(warehouse, fits.fit_by_state(ours(lambda own: {"a": own, "b": own[:0]}), rows, rows))
    full, empty = (
        warehouse.sql(f"select unnest({n}) from model where {n} is not null") for n in "ab"
    )
    assert (full.fetchall(), empty.fetchall()) == ([("OH", 1.0), ("UT", 2.0)], [])
    assert empty.columns == ["state", "house"]


def built(warehouse, sql, config=None, is_by_state=True):
    """Build a SQL model as the materialization does, and say which states were kept."""
    queries = Queries(ledger := Ledger(warehouse, "notes", False))
    plan = queries.plan(MODEL, Query(sql, {PARENT: ("main", "parent")}, config), is_by_state)
    if plan.is_unchanged:
        return "unchanged"
    kept = [f"from model where list_contains({plan.kept_states}, state)"] * bool(plan.kept_states)
    parts = " union all ".join(f"({query})" for query in kept + plan.queries)
    warehouse.execute(f"create or replace table model as {parts}")
    queries.made(MODEL)
    assert (
        warehouse.table("model").count("*").fetchall() == warehouse.sql(sql).count("*").fetchall()
    )
    # Only the states that were built again have been hashed again.
    assert ledger.content(MODEL) == Content.of(warehouse.table("model"))
    return plan.kept_states


def test_a_model_is_built_for_the_states_whose_rows_have_changed(warehouse):
    sql = f"with own as (from {PARENT}) select state, 2 * house + 1 as twice from own, range(2)"
    assert [built(warehouse, sql), built(warehouse, sql)] == [[], "unchanged"]
    warehouse.execute("update parent set house = 5 where state = 'UT'")
    assert built(warehouse, sql) == ["OH"]
    assert set(warehouse.table("model").fetchall()) == {("OH", 3), ("UT", 11)}
    warehouse.execute("delete from parent where state = 'OH'")
    assert built(warehouse, sql) == ["UT"]
    assert built(warehouse, sql, config="another contract") == []
    assert built(warehouse, sql + " where true", config="another contract") == []


@pytest.mark.parametrize(
    "sql",
    [
        "select random() from {parent}",
        "select NOW() from {parent}",
        "select current_date from {parent}",
        "select today(), 1 from {parent}",
        "select current_setting('threads') from {parent}",
        "select mine() from {parent}",
        "from {parent} using sample 1",
        "select theirs(state) from {parent}",
        "from {parent}, other",
        "with other as (from other) from {parent}, other",
        "from {parent}, memory.main.other",
        "from {parent}, '{file}'",
        "from {parent}, read_csv('{file}')",
        "from {parent}, query_table('other')",
        "from (show tables)",
    ],
)
def test_a_query_that_reads_anything_but_its_parents_is_never_skipped(warehouse, tmp_path, sql):
    warehouse.execute("create table other as select 1 as one; create macro mine() as random()")
    warehouse.create_function("theirs", lambda text: text, ["varchar"], "varchar")
    (tmp_path / "a.csv").write_text("one\n1\n")
    sql = sql.format(parent=PARENT, file=tmp_path / "a.csv")
    assert [built(warehouse, sql, is_by_state=False) for _ in range(2)] == [[], []]


def test_a_test_is_skipped_only_on_rows_that_it_has_passed(warehouse):
    def is_skipped(passes):
        queries = Queries(Ledger(warehouse, "notes", False))
        found = queries.untested("test", TEST, is_by_state=False)
        queries.note_passes(["test"] * passes)
        return found is None

    assert [is_skipped(False), is_skipped(True), is_skipped(True)] == [False, False, True]
    warehouse.execute("update parent set house = 0")
    assert not is_skipped(True)


def test_a_test_by_state_reads_the_states_that_it_has_not_passed(warehouse):
    def states_read(passes):
        queries = Queries(Ledger(warehouse, "notes", False))
        sql = queries.untested("test", TEST, is_by_state=True)
        queries.note_passes(["test"] * passes)
        return sql and sorted(warehouse.sql(sql).df().state)

    assert [states_read(True), states_read(True)] == [["OH", "UT"], None]
    warehouse.execute("update parent set house = 0 where state = 'UT'")
    assert [states_read(False), states_read(True)] == [["UT"], ["OH", "UT"]]


def test_a_test_that_has_stopped_passing_is_not_carried_over(warehouse):
    for passes in (True, False):
        warehouse.execute("update parent set house = house + 1")
        queries = Queries(Ledger(warehouse, "notes", False))
        queries.untested("test", TEST, is_by_state=False)
        queries.note_passes(["test"] * passes)
        assert Queries(Ledger(warehouse, "notes", False)).carry_over("test") == passes


@pytest.mark.parametrize(("house", "is_as_before"), [(2.1, True), (3, False)])
def test_a_table_that_is_built_again_may_be_as_before(warehouse, house, is_as_before):
    @ours
    def rounded(rows):
        notices.warn("Rounded.")
        return rows.round()

    stored(warehouse, fits.fit_once(rounded, warehouse.table("parent")))
    ledger = Ledger(warehouse, "notes", False, is_trusted=True)
    assert [list(own.values()) for own in ledger.carry_over(MODEL)] == [["Rounded."]]
    assert ledger.carry_over(("main", "parent")) is None
    warehouse.execute(f"update parent set house = {house} where state = 'UT'")
    assert not fits.store(
        ledger, warehouse, MODEL, fits.fit_once(rounded, warehouse.table("parent"))
    )
    assert ledger.is_as_before(MODEL) == is_as_before
