"""Nothing after an origin, and no later release, changes an estimate made at it."""

import duckdb
import pandas as pd
import pytest

from helpers import copy_of, dbt, query
from model_inputs import state_tables
from polarization.nowcast.backtest import backtest

ESTIMATE = "design, release, model, measure, state, chamber, origin_year, year, predicted, lower_80, upper_95, evidence"


def test_later_scores_and_figures_change_no_estimate_made_before(sample, tmp_path):
    """From the staged files on, so that it covers the SQL too."""
    home = copy_of(sample, tmp_path)
    with duckdb.connect(home / "sample.duckdb") as warehouse:
        warehouse.execute(
            """update intermediate.int_sitting_members set score = 2 * score where first_year > 2014;
            update staging.stg_shor_mccarty set party_gap = 2 * party_gap, member_distance = 2 * member_distance,
                democratic_median = 2 * democratic_median, republican_median = 2 * republican_median,
                democratic_mean = 0, republican_sd = 1, democratic_error = 1
            where release = '2025-01' and year > 2014"""
        )
    changed = ["int_published_scores", "int_published_quantities", "int_aggregates"]
    dbt(home, "run", "--select", *(f"{name}+,+int_backtest" for name in changed))

    def estimates(where):
        sql = f"select {ESTIMATE} from intermediate.int_backtest where {where} order by all"
        return [query(own / "sample.duckdb", sql) for own in (sample, home)]

    before, after = estimates("release = '2018-07' or origin_year <= 2014")
    assert set(before.evidence) == {"votes", "roster", "seats", "projection"}
    pd.testing.assert_frame_equal(before, after, atol=1e-9, rtol=0)
    before, after = estimates(
        "design = 'rolling' and origin_year = 2015 and model = 'nowcast' and state = 'AZ'"
    )
    assert (before.predicted != after.predicted).all()


def walked(tables):
    found = backtest(tables, pd.DataFrame(), 0)["estimates"]
    return found.set_index(["kind", "lag", "model", "chamber", "year", "measure"]).sort_index()


@pytest.mark.parametrize(("origin", "target"), [("made_in == 2016", 2018), ("is_vintage", 2021)])
def test_no_estimate_hears_a_vote_or_a_roster_after_its_year(real, origin, target):
    tables = state_tables(lambda sql: query(real / "real.duckdb", sql), "AZ")
    tables["origins"] = tables["origins"].query(origin)
    points, sitting, aggregates = tables["points"], tables["sitting"], tables["aggregates"]
    # Half of the members leave, the later votes are turned round, and a later release is doubled.
    leavers = sitting.member_id[sitting.year == target][::2]
    is_later = aggregates.release > tables["origins"].release.iloc[0]
    altered = tables | {
        "points": points.assign(
            unpulled=points.unpulled.mask(points.year > target, -points.unpulled)
        ),
        "sitting": sitting[(sitting.year <= target) | ~sitting.member_id.isin(leavers)],
        "aggregates": aggregates.assign(
            **{
                name: aggregates[name] * (1 + is_later)
                for name in aggregates.select_dtypes("float")
            }
        ),
    }
    before, after = walked(tables), walked(altered)
    known = "year <= @target or (kind == 'projected' and year == @target + 1)"
    assert "votes" in set(before.query(known).evidence)
    pd.testing.assert_frame_equal(before.query(known), after.query(known), atol=1e-9, rtol=0)
    assert (before.predicted - after.predicted).abs().max() > 0.01


def test_a_vintage_never_uses_a_later_member_release(sample):
    vintage = query(sample / "sample.duckdb", "from nowcast_backtest where design = 'vintage'")
    assert set(zip(vintage.release, vintage.evidence, strict=True)) == {("2018-07", "seats")}
    ours, plain = (
        list(vintage.predicted[vintage.model == model]) for model in ("nowcast", "chamber_model")
    )
    assert ours == plain
