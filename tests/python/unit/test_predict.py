"""Which of a user's columns `predict` takes for a model's feature."""

import pytest

from polarization.cli.predicting import read_rows
from polarization.common.errors import InputError
from polarization.sources.tabular.context import Context, Stated

FEATURES = ["Turnout %", "pct_internet"]


def values_of(tmp_path, text):
    path = tmp_path / "rows.csv"
    path.write_text(text)
    return read_rows(path, FEATURES, Context(path.name))[1].to_dict("records")


@pytest.mark.parametrize(
    "text",
    [
        "Turnout,TURNOUT %,Pct Internet\n9000,55,70\n",
        "state,year,feature,value\nOH,2016,Turnout,9000\nOH,2016,turnout %,55\nOH,2016,Pct Internet,70\n",
    ],
)
def test_letter_case_is_ignored_but_a_like_name_is_not_taken(tmp_path, text):
    assert values_of(tmp_path, text) == [{"Turnout %": 55, "pct_internet": 70}]


@pytest.mark.parametrize(
    ("text", "year", "keys"),
    [
        ("name,pct_internet\nhigh,70\nSource: us\n", None, {}),
        ("pct_internet\n70\n", None, {}),
        ("place,election_year,pct_internet\nOhio,2016,70\n", None, {"state": "OH", "year": 2016}),
        ("state,feature,value\nOhio,pct_internet,70\n", 2016, {"state": "OH", "year": 2016}),
    ],
)
def test_a_rows_state_and_year_are_optional(tmp_path, text, year, keys):
    (path := tmp_path / "rows.csv").write_text(text)
    found, values = read_rows(path, ["pct_internet"], Context(path.name, Stated(year)))
    assert found.dropna(axis=1).to_dict("records") == [{"row": 1, **keys}]
    assert list(values.pct_internet) == [70]


def test_two_columns_for_one_feature_are_refused(tmp_path):
    with pytest.raises(InputError, match=r'rows\.csv.*two columns hold "pct_internet"'):
        values_of(tmp_path, "Turnout %,pct_internet,Pct Internet\n55,70,80\n")
