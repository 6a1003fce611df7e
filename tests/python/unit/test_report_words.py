"""The wording follows the evidence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polarization.report.changes import party_moves, widening
from polarization.report.tables import Row
from polarization.report.words import fixed, ordinal, signed, year_runs


def change(value, lower_80=None, upper_80=None, lower_95=None, upper_95=None):
    return Row(
        change=value, lower_80=lower_80, upper_80=upper_80, lower_95=lower_95, upper_95=upper_95
    )


def test_zero_has_no_sign():
    assert [fixed(-0.004), signed(-0.004), signed(0.004), fixed(-0.0004, 3)] == [
        "0.00",
        "0.00",
        "0.00",
        "0.000",
    ]
    assert [fixed(-0.006), signed(0.006), fixed(None), fixed(float("nan"))] == [
        "−0.01",
        "+0.01",
        "–",
        "–",
    ]


def test_a_half_rounds_as_it_does_in_the_browser():
    assert (fixed(1.625), fixed(-1.625)) == ("1.63", "−1.63")


def test_ordinals_and_runs_of_years():
    assert [ordinal(n) for n in (1, 2, 3, 11, 12, 21, 43)] == [
        "1st",
        "2nd",
        "3rd",
        "11th",
        "12th",
        "21st",
        "43rd",
    ]
    assert year_runs([2011, 1997, 2009, 2010, 2017, 2018]) == "1997, 2009 to 2011, 2017 and 2018"


@pytest.mark.parametrize(
    ("given_change", "expected"),
    [
        (change(0.2, 0.1, 0.3, 0.05, 0.35), "has widened by 0.20 (80% range 0.10 to 0.30)"),
        (change(-0.2, -0.3, -0.1, -0.35, -0.05), "has narrowed by 0.20 (80% range 0.10 to 0.30)"),
        (
            change(0.1, 0.02, 0.18, -0.02, 0.22),
            "has probably widened by 0.10 (80% range 0.02 to 0.18)",
        ),
        (change(0.1, 0.02, 0.18), "has probably widened by 0.10 (80% range 0.02 to 0.18)"),
        (
            change(0.1, -0.02, 0.2, -0.1, 0.3),
            "shows no clear change: our estimate is +0.10 (80% range −0.02 to +0.20)",
        ),
        (
            change(0.1, 0.004, 0.2, -0.1, 0.3),
            "shows no clear change: our estimate is +0.10 (80% range 0.00 to +0.20)",
        ),
        (change(0.51, 0.509, 0.511, 0.508, 0.512), "has widened by 0.51"),
        (change(-0.07), "has narrowed by 0.07"),
        (change(0.003), "has not changed"),
    ],
)
def test_a_change_is_worded_by_its_range(given_change, expected):
    assert widening(given_change) == expected


@settings(derandomize=True, max_examples=200)
@given(st.floats(-2, 0), st.floats(0, 2), st.floats(-2, 2))
def test_no_direction_is_claimed_where_the_range_includes_zero(lower, upper, value):
    unclear = change(value, lower, upper, lower - 0.1, upper + 0.1)
    assert widening(unclear).startswith("shows no clear change")
    assert (
        party_moves({"democratic": unclear, "republican": unclear})
        == "Neither party's median has clearly moved."
    )


def test_a_party_moved_more_only_where_the_ranges_do_not_overlap():
    left = change(-0.2, -0.25, -0.15, -0.3, -0.1)
    assert party_moves({"democratic": left, "republican": change(0.5, 0.4, 0.6, 0.3, 0.7)}) == (
        "The Republicans moved more: the median Republican has moved 0.50 to the right (80% range "
        "0.40 to 0.60), and the median Democrat has moved 0.20 to the left (80% range 0.15 to 0.25)."
    )
    assert party_moves({"democratic": left, "republican": change(0.3, -0.1, 0.7, -0.3, 0.9)}) == (
        "The median Democrat has moved 0.20 to the left (80% range 0.15 to 0.25), and the median "
        "Republican has not clearly moved."
    )
