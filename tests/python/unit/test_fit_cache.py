from types import SimpleNamespace

import pandas as pd
import pytest

from polarization.warehouse import fit_cache

ROWS = pd.DataFrame({"state": ["OH", "UT"], "house": [1.0, 2.0]})
VALUES = pd.DataFrame({"feature": ["a", "b"], "value": [0.1, 0.2]})
SETTINGS = pd.DataFrame(
    [{"feature_set": "paper", "min_correlation": 0.1, "random_seed": 0, "repeated_splits": 2}]
)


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
    return fit_cache.fit_once(model, fit, rows, values, settings, seed).to_pylist()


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


def test_a_change_to_the_code_is_fitted_again(fits, monkeypatch, tmp_path):
    (tmp_path / "nowcast").mkdir()
    monkeypatch.setattr(fit_cache, "_PACKAGE", tmp_path)
    monkeypatch.setattr(fit_cache, "_environment", fit_cache._environment.__wrapped__)
    for code in ("DRAWS = 1", "DRAWS = 1", "DRAWS = 2"):
        (tmp_path / "nowcast/draws.py").write_text(code)
        run()
    assert len(fits) == 2
