"""Grading the ranges of ranks and of changes, on three chambers and ten draws."""

import numpy as np
import pandas as pd
import pytest

from polarization.nowcast.grading import grade_ranges

RUN = {"release": "old", "lag": 0, "made_in": 2020}
WOBBLE = np.linspace(-0.45, 0.45, 10)
# In 2021, and then in 2022. A's error is the same in both years, and B's turns round.
DRAWS = {"A": (3 + WOBBLE, 3.5 + WOBBLE), "B": (3 - WOBBLE, 3 + WOBBLE), "C": (np.ones(10),) * 2}


def graded(actual):
    rows = pd.DataFrame(
        [(state, year) for state in DRAWS for year in (2021, 2022)], columns=["state", "year"]
    ).assign(chamber="house")
    published = rows.assign(party_gap=actual, member_distance=np.nan)
    tables = {
        "aggregates": pd.concat(
            [published.assign(release="new"), published.assign(release="old", party_gap=0.0)]
        ),
        "origins": pd.DataFrame([RUN | {"is_vintage": True, "graded_by": "new"}]),
    }
    estimates = rows.assign(**RUN, kind="vintage", measure="party_gap")
    found = grade_ranges(estimates, np.vstack(list(DRAWS.values())), tables)
    return found.query("graded == 'rank' and year == 2021"), found.query("graded == 'change'")


def test_a_rank_is_held_if_the_grading_release_puts_it_inside_its_range():
    ranks, _ = graded([2.9, 0, 3.1, 0, 1, 0])
    assert (list(ranks.is_held), list(ranks.width)) == ([True] * 3, [1, 1, 0])
    ranks, _ = graded([2.9, 0, 0.5, 0, 1, 0])
    assert list(ranks.is_held) == [True, False, False]


def test_a_change_is_taken_draw_by_draw_and_allows_for_the_publishers_rounding():
    _, changes = graded([3, 3.6, 3, 3.6, 1, 1.0009])
    assert list(changes.width) == pytest.approx([0, 1.4, 0])
    assert list(changes.is_held) == [False, True, True]
