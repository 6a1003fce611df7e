"""Vars in partial builds, on a small graph: which selections are refused, and what is advised."""

from dataclasses import replace
from uuid import uuid4

import duckdb
import pytest

from polarization.common.errors import InputError
from polarization.warehouse.settings import SETTINGS, Model, finish, start, warn_of_misspellings


def model(name, parents, declared=None, **kind):
    return name, Model(name, "inner", name, parents, declared, **kind)


GRAPH = {SETTINGS: Model("int_settings", "inner", "int_settings", [])} | dict(
    [
        model("rows", [SETTINGS], ["years"]),
        model("sums", ["rows"]),
        model("inline", ["sums"], is_ephemeral=True),
        model("fit", [SETTINGS, "inline"]),
        model("scores", ["fit"]),
        model("listed", [SETTINGS], ["feature_set"]),
        model("own", [], ["seed"]),
        model("last", ["own", "listed"]),
        model("states", ["seed.polarization.ref_states"]),
    ]
)


def row(years=1, seed=1, features=("a",)):
    return f"select {years} as years, {seed} as seed, 'list' as feature_set, {list(features)} as listed_features"


def run(warehouse, *names, built=None, **values):
    """Start a build of these models. `built` lists those that succeed; False stands for a kill."""
    models = {k: replace(m, is_selected=not names or m.name in names) for k, m in GRAPH.items()}
    start(warehouse, models, row(**values), list(values), invocation := str(uuid4()))
    if models[SETTINGS].is_selected:
        warehouse.execute(f'create or replace table "inner".int_settings as {row(**values)}')
    if built is not False:
        selected = [key for key, model in models.items() if model.is_selected]
        finish(warehouse, "inner", selected if built is None else built, invocation)


def advice(warehouse, *names, **values):
    with pytest.raises(InputError) as refusal:
        run(warehouse, *names, **values)
    return str(refusal.value).partition("also select: ")[2].split()


@pytest.fixture
def warehouse():
    with duckdb.connect() as connection:
        run(connection)
        yield connection


def test_a_var_that_no_unselected_table_depends_on_takes_effect(warehouse):
    run(warehouse, "fit", "scores", seed=2)
    assert warehouse.sql('select seed from "inner".int_settings').fetchall() == [(2,)]
    assert advice(warehouse, "scores") == ["fit"]


def test_stale_tables_are_named_and_the_advice_works(warehouse):
    with pytest.raises(InputError, match="years was 1 and is now 2"):
        run(warehouse, "int_settings", "scores", years=2)
    assert advice(warehouse, "scores", years=2) == ["fit", "rows", "sums"]
    run(warehouse, "scores", "fit", "rows", "sums", years=2)
    assert advice(warehouse, "last", seed=2) == ["own"]
    assert advice(warehouse, "last", features=["b"]) == ["listed"]


def test_a_model_depends_on_the_vars_that_it_declares_or_else_on_all(warehouse):
    run(warehouse, "sums", seed=2)
    assert advice(warehouse, "scores", features=["b"]) == ["fit"]


def test_a_failed_model_keeps_its_vars_and_a_killed_one_may_have_either(warehouse):
    run(warehouse, "rows", years=2, built=[])
    run(warehouse, "sums")
    run(warehouse, "rows", years=2, built=False)
    assert advice(warehouse, "sums") == advice(warehouse, "sums", years=2) == ["rows"]


def test_a_warehouse_with_no_ledger_goes_by_its_stored_settings(warehouse):
    warehouse.execute('drop table "inner".built_with')
    assert advice(warehouse, "sums", years=2) == ["rows"]
    run(warehouse, "sums")


def test_a_var_that_reaches_no_selected_model_is_pointed_out(warehouse, caplog):
    run(warehouse, "states", "rows", years=2, seed=2)
    assert caplog.messages == ["The var seed has no effect, since no selected model depends on it."]


def test_a_misspelt_var_gets_a_warning_and_a_users_own_does_not(tmp_path, caplog):
    (tmp_path / "project.yml").write_text("vars: {team: a, polarization: {Study-Years: [2013]}}")
    ours = ["nowcast_through", "nowcast_release", "study_years"]
    given = ["nowcast_thru", "nowcast_release", "nowcast_label", "fiscal_years"]
    warn_of_misspellings(ours, given, tmp_path / "project.yml")
    assert caplog.messages == [
        "polarization has no var nowcast_thru, and ignores it. Did you mean nowcast_through?",
        "polarization has no var Study-Years, and ignores it. Did you mean study_years?",
    ]
