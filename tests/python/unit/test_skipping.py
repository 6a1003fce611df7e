from logging.handlers import BufferingHandler
from types import SimpleNamespace

import duckdb
import pandas as pd
import pytest

from polarization import notices
from polarization.sources.store import cache
from polarization.warehouse import fit_cache

ROWS = pd.DataFrame({"state": ["OH", "UT"], "house": [1.0, 2.0]})
VALUES = pd.DataFrame({"feature": ["a", "b"], "value": [0.1, 0.2]})
SETTINGS = pd.DataFrame(
    [{"feature_set": "paper", "min_correlation": 0.1, "random_seed": 0, "repeated_splits": 2}]
)
MODEL = SimpleNamespace(database="real", identifier="learn_it")
CALLS = []


@pytest.fixture
def fits(monkeypatch, tmp_path):
    """The calls that reach a stand-in for the real fits."""
    monkeypatch.setenv("POLARIZATION_HOME", str(tmp_path))
    CALLS.clear()
    return CALLS


def fit(rows, values, settings, seed):
    CALLS.append(1)
    return {
        "scores": pd.DataFrame({"total": [rows.house.sum() / 7, None], "model": ["ols", "svm"]})
    }


def run(rows=ROWS, values=VALUES, settings=SETTINGS, seed=0, warehouse="real"):
    model = SimpleNamespace(database=warehouse, identifier="learn_it")
    relations = map(duckdb.from_df, (rows, values, settings))
    return fit_cache.fit_once(model, fit, *relations, seed).to_pylist()


def test_the_same_inputs_are_fitted_once_whatever_their_order(fits):
    first = run()
    run(ROWS.assign(house=5.0), warehouse="sample")
    assert run(ROWS[::-1], VALUES[::-1]) == first
    assert len(fits) == 2


@pytest.mark.parametrize(
    "change",
    [
        {"rows": ROWS.assign(house=[1.0, 2.0 + 1e-15])},
        {"values": VALUES.assign(feature=["a", "c"])},
        {"values": VALUES.rename(columns={"value": "other"})},
        {"values": VALUES.assign(value=[0.2, 0.1])},
        {"values": pd.concat([VALUES, VALUES])},
        {"seed": 1},
        *({"settings": SETTINGS.assign(**{name: 1})} for name in SETTINGS),
    ],
)
def test_any_other_input_is_fitted_again(fits, tmp_path, change):
    run()
    run(**change)
    assert len(fits) == 2
    assert len(list(tmp_path.rglob("*.parquet"))) == 1


def test_an_entry_that_is_cut_short_changes_no_result(fits, tmp_path):
    first = run()
    (entry,) = tmp_path.rglob("*.parquet")
    entry.write_bytes(entry.read_bytes()[:100])
    assert run() == first
    assert len(fits) == 2


def test_only_a_change_to_the_code_behind_a_fit_has_it_fitted_again(fits, monkeypatch, tmp_path):
    (package := tmp_path / "polarization").mkdir()
    (package / "fits.py").write_text("def fit():\n    from polarization import draws")
    monkeypatch.setattr(fit, "__module__", "polarization.fits")
    monkeypatch.setattr(cache, "_ROOT", tmp_path)
    monkeypatch.setattr(cache, "_version", cache._version.__wrapped__)
    for draws, words in ((1, "a"), (1, "b"), (2, "b")):
        (package / "draws.py").write_text(f"DRAWS = {draws}")
        (package / "report.py").write_text(f"WORDS = {words!r}")
        run()
    assert len(fits) == 2


def test_a_kept_result_warns_as_the_fit_did(fits, monkeypatch):
    def warns(rows):
        fits.append(1)
        notices.warn("A correction was left aside.")
        return rows

    said = BufferingHandler(10)
    monkeypatch.setattr(notices.log, "handlers", [said])
    for _ in range(2):
        fit_cache.fit_once(MODEL, warns, duckdb.from_df(ROWS))
    assert [record.getMessage() for record in said.buffer] == ["A correction was left aside."] * 2
    assert len(fits) == 1


def test_only_the_state_that_changed_is_fitted_again(fits, tmp_path):
    def totals(votes, rows):
        fits.extend(rows.state)
        return rows.assign(yeas=sum(map(sum, votes["yeas"].to_pylist())))

    def yeas(*lists):
        votes = duckdb.sql(
            f"select unnest(['UT', 'OH', 'UT']) as state, unnest({[*lists]}) as yeas"
        )
        inputs = fit_cache.AsArrow(votes), duckdb.from_df(ROWS)
        return fit_cache.fit_by_state(MODEL, totals, votes, *inputs)["yeas"].to_pylist()

    assert yeas([1, 2], [4], [8]) == yeas([8], [4], [1, 2]) == [4, 11]
    assert yeas([1, 3], [4], [8]) == [4, 12]
    assert fits == ["OH", "UT", "UT"]
    # DuckDB gives these two lists one hash.
    yeas([1, 3], [0, 4], [8])
    assert fits[3:] == ["OH"]
    assert len(list(tmp_path.rglob("*.parquet"))) == 2


def test_several_frames_come_back_apart_and_an_empty_one_keeps_its_columns(fits):
    def both(rows):
        return {"all": rows, "none": rows[:0]}

    rows = duckdb.from_df(ROWS)
    for _ in range(2):
        bundle = duckdb.from_arrow(fit_cache.fit_by_state(MODEL, both, rows, rows))
        found = [
            bundle.filter(f'"{n}" is not null').select(f'unnest("{n}")') for n in bundle.columns
        ]
        assert [each.fetchall() for each in found] == [[("OH", 1.0), ("UT", 2.0)], []]
        assert found[1].columns == ["state", "house"]
