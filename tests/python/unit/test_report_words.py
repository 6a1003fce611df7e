"""The wording follows the evidence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polarization.cli.member import find
from polarization.common.names import surname_as_written
from polarization.report.changes import party_moves, widening
from polarization.report.rows import Change
from polarization.report.sources import with_links
from polarization.report.words import fixed, ordinal, p_value, signed, year_runs
from report_helpers import NAMES, SEARCHES


def change(value, lower_80=None, upper_80=None, lower_95=None, upper_95=None):
    return Change(lower_80, upper_80, lower_95, upper_95, "party_gap", 2016, 2026, value)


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
    # As binary fractions, the first lies just above its half and the second just below.
    assert (fixed(1.245), fixed(1.005)) == ("1.25", "1.01")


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


def test_a_p_value_is_given_in_full():
    assert [p_value(p) for p in (1.79e-06, 0.000651, 0.85)] == ["0.00000179", "0.000651", "0.85"]


def test_a_link_ends_where_its_address_does():
    parts = with_links("One (doi:10.1/A); two (https://example.org/a.b/). javascript:x")
    assert [address for _, address in parts if address] == [
        "https://doi.org/10.1/A",
        "https://example.org/a.b/",
    ]


@pytest.mark.parametrize(
    ("given_change", "expected"),
    [
        (
            change(-0.2, -0.3, -0.1, -0.35, -0.05),
            "narrowed by an estimated 0.20 points (80% range 0.10 to 0.30)",
        ),
        (
            change(0.1, 0.02, 0.18, -0.02, 0.22),
            "probably widened by an estimated 0.10 points (80% range 0.02 to 0.18)",
        ),
        (
            change(0.1, 0.004, 0.2, -0.1, 0.3),
            "showed no clear change: our estimate is +0.10 points (80% range 0.00 to +0.20)",
        ),
        (change(0.51, 0.509, 0.511, 0.508, 0.512), "widened by an estimated 0.51 points"),
        (change(-0.07), "narrowed by 0.07 points"),
        (change(0.003), "did not change"),
    ],
)
def test_a_change_is_worded_by_its_range(given_change, expected):
    assert widening(given_change) == expected


@settings(derandomize=True, max_examples=200)
@given(st.floats(-2, 0), st.floats(0, 2), st.floats(-2, 2))
def test_no_direction_is_claimed_where_the_range_includes_zero(lower, upper, value):
    unclear = change(value, lower, upper, lower - 0.1, upper + 0.1)
    assert widening(unclear).startswith("showed no clear change")
    both = {"democratic": unclear, "republican": unclear}
    assert party_moves(both, unclear).endswith("Neither move is certain.")


def test_the_larger_move_comes_first_even_where_only_the_smaller_is_clear():
    moves = {"democratic": change(-0.35, -0.7, 0.05), "republican": change(0.25, 0.1, 0.4)}
    assert party_moves(moves, change(0.6, 0.2, 1.0)) == (
        "We estimate that the median Democrat moved 0.35 points to the left, and the median "
        "Republican 0.25 points to the right. We cannot tell which party accounts for more of the change."
    )


def test_a_party_accounts_for_a_change_only_where_the_ranges_do_not_overlap():
    right, gap = change(0.3, 0.1, 0.5), change(0.2, 0.05, 0.4)
    following, leaving = change(0.1, 0.05, 0.15), change(-0.1, -0.15, -0.05)
    assert party_moves({"democratic": following, "republican": right}, gap).endswith(
        "The Republicans account for most of the change."
    )
    assert "cannot tell" in party_moves({"democratic": leaving, "republican": right}, gap)


@pytest.mark.parametrize(("typed", "expected"), SEARCHES.items())
def test_a_search_forgives_how_a_name_is_typed(typed, expected):
    assert [NAMES[at] for at in find(NAMES, typed)] == expected


@pytest.mark.parametrize(
    ("name", "surname"),
    [
        ("Tam Quillby Jr.", "Quillby"),
        ("Zoë O'Quarn-Vell", "O'Quarn-Vell"),
        ("Al de la Vex", "de la Vex"),
    ],
)
def test_a_sentence_calls_someone_by_their_surname_as_written(name, surname):
    assert surname_as_written(name) == surname
