"""`research_panel` on the sample, and the code that docs/research.md prints."""

import re

import numpy as np
import pandas as pd
import pytest

from helpers import ROOT, YEAR, query


@pytest.fixture(scope="module")
def table(sample):
    return lambda name: query(sample / "exports/sample/polarization.duckdb", f"from {name}")


@pytest.fixture(scope="module")
def panel(table):
    return table("research_panel").set_index(["state", "year"])


def test_the_panel_is_balanced_and_repeats_every_value_of_the_long_tables(table, panel):
    series = table("chamber_polarization")
    assert len(panel) == 50 * (YEAR - series.year.min() + 1)
    medians = table("party_positions")
    medians = medians.assign(
        measure=(medians.party + "_median").str.removeprefix("all_"), value=medians["median"]
    )
    for (chamber, measure), rows in pd.concat([series, medians]).groupby(["chamber", "measure"]):
        rows = rows.set_index(["state", "year"]).reindex(panel.index)
        np.testing.assert_array_equal(panel[f"{chamber}_{measure}"], rows.value)
        np.testing.assert_array_equal(panel[f"{chamber}_{measure}_se"], rows.std_error)
        if measure == "party_gap":
            assert panel[f"{chamber}_status"].equals(rows.status)
            assert panel[f"{chamber}_evidence"].dropna().equals(rows.evidence.dropna())
    assert list(panel.loc[("OH", YEAR), ["fips", "icpsr", "is_estimated"]]) == ["39", 24, True]
    assert not panel.is_estimated["OH", 2015]


def test_the_states_mean_takes_its_error_from_the_joint_draws(table, panel):
    draws = (
        table("chamber_draws")
        .set_index(["state", "year", "chamber", "draw"])
        .sort_index()
        .party_gap
    )
    ohio = panel.loc["OH", YEAR]
    assert ohio.mean_party_gap == pytest.approx((ohio.house_party_gap + ohio.senate_party_gap) / 2)
    joint = (draws["OH", YEAR, "house"] + draws["OH", YEAR, "senate"]) / 2
    assert ohio.mean_party_gap_se == pytest.approx(joint.std())

    # Kentucky's senate is filled in 2012, and its house published.
    kentucky = panel.loc["KY", 2012]
    assert (kentucky.house_status, kentucky.senate_status) == ("published", "filled")
    assert kentucky.mean_party_gap_se == pytest.approx(draws["KY", 2012, "senate"].std() / 2)

    nebraska = panel.loc["NE", YEAR]
    assert nebraska.mean_party_gap == nebraska.senate_party_gap
    assert nebraska.mean_party_gap_se == pytest.approx(draws["NE", YEAR, "senate"].std())
    assert np.isnan(panel.mean_party_gap_se["OH", 2015])


def test_features_keep_their_marks(table, panel):
    values = table("feature_values").merge(table("features").query("is_built_in").feature)
    values = values[values.year.isin(panel.index.get_level_values("year"))]
    marks = (
        values.query("method != 'published'")
        .sort_values("feature")
        .groupby(["state", "year"])
        .feature.agg(", ".join)
    )
    assert "pct_very_religious" in marks["OH", 2015]
    assert panel.estimated_features.dropna().to_dict() == marks.to_dict()
    wide = values.pivot(index=["state", "year"], columns="feature", values="value").reindex(
        panel.index
    )
    np.testing.assert_array_equal(panel[wide.columns], wide)


def test_the_pages_ten_lines_pool_a_regression_by_rubins_rules(
    sample, table, tmp_path, monkeypatch
):
    merging, pooling = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/research.md").read_text(), re.DOTALL
    )
    assert len(pooling.splitlines()) <= 10
    monkeypatch.chdir(tmp_path)
    printed = []
    for code in (merging, pooling):
        exec(
            code.replace("exports/real", (sample / "exports/sample").as_posix()),
            {"print": printed.append},
        )

    # The same from the normal equations, with every draw as a column of y.
    rows = pd.read_csv("merged.csv").query("state != 'NE'").set_index(["state", "year"], drop=False)
    draws = table("chamber_draws").query("chamber == 'house'")
    y = draws.pivot(index=["state", "year"], columns="draw", values="party_gap").reindex(rows.index)
    y = np.where(y.isna(), rows[["house_party_gap"]], y)
    years = rows.year - 2010
    x = np.column_stack([np.ones(len(rows)), years, rows.term_limits, years * rows.term_limits])
    weights = np.linalg.pinv(x)
    b = weights @ y
    by_state = np.einsum(
        "ns,kn,nd->skd",
        pd.get_dummies(rows.state).to_numpy(float),
        weights,
        y - x @ b,
        optimize=True,
    )
    within = (by_state**2).sum(axis=0) * 49 / 48 * (len(x) - 1) / (len(x) - 4)
    assert b.shape == (4, 500)
    assert list(printed[0].estimate) == pytest.approx(b.mean(axis=1))
    assert list(printed[0].std_error) == pytest.approx(
        np.sqrt(within.mean(axis=1) + 1.002 * b.var(axis=1, ddof=1))
    )
