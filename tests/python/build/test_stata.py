"""The Stata file, from the sample's export and from names that Stata would refuse."""

import re
import shutil
import warnings

import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import query
from polarization.export import stata


def read(path):
    with pd.read_stata(path, iterator=True) as file:
        return file.read(), file.variable_labels(), file.data_label


def test_the_file_holds_the_panel_with_a_whole_label_on_every_column(sample):
    rows, labels, title = read(sample / "exports/sample/research_panel.dta")
    panel = query(
        sample / "exports/sample/polarization.duckdb", "from research_panel order by state, year"
    )
    assert list(rows)[: panel.shape[1]] == list(panel)
    numbers = panel.select_dtypes(["number", "bool", "boolean"]).astype(float)
    pd.testing.assert_frame_equal(rows[list(numbers)].astype(float), numbers)
    assert list(rows.house_status) == list(panel.house_status.fillna(""))
    assert rows.fips[rows.state == "AL"].eq("01").all()
    assert all(label and not label.endswith("...") for label in labels.values())
    assert labels["house_two_thirds_pivot_left"].startswith(
        "The house's two-thirds pivot on the left"
    )
    assert labels["icpsr"] == "The ICPSR state code"
    assert title.startswith("SYNTHETIC SAMPLE")


@pytest.fixture
def export(sample, tmp_path):
    """A copy of the sample's export, without its own features."""
    copy = shutil.copy(sample / "exports/sample/polarization.duckdb", tmp_path)
    with duckdb.connect(copy) as connection:
        connection.execute("delete from features where not is_built_in")
        yield connection


def add_feature(export, name, value, method="published"):
    export.execute("insert into features (feature, is_built_in) values (?, false)", [name])
    export.execute(
        "insert into feature_values (state, year, feature, value, method) values ('OH', 1996, ?, ?, ?)",
        [name, value, method],
    )


def test_own_features_get_legal_names_their_true_names_as_labels_and_their_marks(export, tmp_path):
    long = "Share of the voting-age population that turned out in the last election for governor"
    expected = {
        "Turnout (%)": "Turnout_2",
        "turnout": "turnout",
        "2020 vote": "feature_2020_vote",
        "Año électoral": "Ano_electoral",
        "投票率": "feature",
        "if": "if_2",
        "str12": "str12_2",
        "region": "region_2",
        long: "Share_of_the_voting_age_populati",
        f"{long}, revised": "Share_of_the_voting_age_popula_2",
    }
    for value, name in enumerate(expected):
        add_feature(export, name, value, "interpolated" if name == "2020 vote" else "published")
    with warnings.catch_warnings(action="error"):
        stata.write_stata(export, tmp_path / "panel.dta")
    rows, labels, _ = read(tmp_path / "panel.dta")
    ohio = rows.query("state == 'OH' and year == 1996").iloc[0]
    for value, (name, legal) in enumerate(expected.items()):
        assert (ohio[legal], rows[legal].count()) == (value, 1)
        assert labels[legal] == (name if len(name) <= 80 else f"{name[:77]}...")
    assert (ohio.region, ohio.estimated_features) == ("Midwest", "feature_2020_vote")


def test_with_no_own_features_the_file_is_the_table_and_too_many_are_cut_with_a_warning(
    export, tmp_path, monkeypatch, caplog
):
    columns = export.sql("from research_panel").columns
    stata.write_stata(export, tmp_path / "panel.dta")
    assert list(read(tmp_path / "panel.dta")[0]) == columns
    add_feature(export, "a", 1)
    add_feature(export, "b", 2)
    monkeypatch.setattr(stata, "_MOST_VARIABLES", len(columns) + 1)
    stata.write_stata(export, tmp_path / "panel.dta")
    assert list(read(tmp_path / "panel.dta")[0]) == [*columns, "a"]
    assert "first 1 of your 2 features" in caplog.text


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.sets(st.text() | st.text("aA_2 é", max_size=4) | st.text("a ", min_size=31), max_size=12))
def test_any_names_become_legal_and_distinct(features):
    names = stata.legal_names(features, taken=["a"])
    assert set(names) == features
    assert len({"a", *map(str.lower, names.values())}) == len(features) + 1
    assert all(re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,31}", name) for name in names.values())
