"""Which votes are used, and why others are not."""

import numpy as np

from helpers import query


def test_the_sample_has_chambers_on_votes_and_chambers_that_say_why_not(sample):
    rows = query(
        sample / "sample.duckdb",
        """select state, evidence, reason from chamber_polarization join vote_coverage using (state, year, chamber)
        where year = 2026 and chamber = 'house' and measure = 'party_gap'""",
    ).set_index("state")
    assert len(rows) == 49
    assert set(rows.index[rows.evidence == "votes"]) == {"AZ", "CO", "OR"}
    assert rows.evidence["NM"] == rows.evidence["WI"] == "roster"
    assert rows.reason["NM"].startswith("Too few contested floor votes: 8")
    assert rows.reason["WI"].startswith("No stored file")


def test_real_votes_are_linked_counted_once_and_agree_with_published_scores(real):
    rows = query(real / "real.duckdb", "from vote_coverage").set_index(["state", "chamber", "year"])
    assert len(rows.query("year <= 2026")) == 99 * len(range(1997, 2027))
    used = rows[rows.is_used]
    assert np.average(used.share_linked, weights=used.roll_calls) > 0.98
    assert used.query("year <= 2020").correlation.median() > 0.8
    # Both publishers have Arizona's 2023, in which the house took under 300 contested votes.
    assert 200 < rows.roll_calls["AZ", "house", 2023] < 300
    # Open States files all of Illinois's 2024 under the house.
    assert rows.is_used["IL", "senate", 2024]
    assert rows.ends_against_middle["AZ", "house", 2023] > 0
    assert rows.is_used["CA", "house", 2025]
    assert not rows.is_used["HI"].any()
