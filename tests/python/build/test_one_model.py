"""Every published figure of one small chamber, worked again from its members' draws."""

import math
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

from helpers import YEAR, query
from model_inputs import today_tables
from polarization.common.sizes import UNLISTED
from polarization.nowcast.guessed import Guesses
from polarization.nowcast.legislature import Legislature
from polarization.nowcast.origin import Origin
from polarization.nowcast.randomness import DRAWS, Dice
from polarization.nowcast.today import estimate_today

OURS = "state = 'AZ' and chamber = 'senate'"
LAST = YEAR - 1


@pytest.fixture(scope="module")
def sql(sample):
    return lambda text: query(sample / "sample.duckdb", text)


@pytest.fixture(scope="module")
def draws(sql):
    """Frames of [draw, member_id]: as released, as they stand today, and who is unlisted in some years."""
    (state,) = Legislature.each(**today_tables(sql, "AZ"))
    dice = Dice(0, DRAWS, "AZ")
    origin = Origin(
        state, Guesses.at_each_cutoff(state, dice)[2020], "2025-01", 2022, 2, range(YEAR + 1)
    )
    members = origin.members(LAST, LAST, LAST)
    numbers = members.current.members
    arrays = (
        members.released.scores,
        members.current.scores,
        *(dice.shares(numbers, "listed", year) < UNLISTED for year in (2023, LAST)),
    )
    return [pd.DataFrame(array, columns=state.members.member_id[numbers]) for array in arrays]


def figures(sql, scores, year):
    roster = sql(f"select member_id, party from legislator_scores where {OURS} and year = {year}")
    rows = []
    for drawn in scores[roster.member_id].to_numpy():
        whole, left, right = (
            sorted(
                x
                for x, own in zip(drawn, roster.party, strict=True)
                if not np.isnan(x) and own in parties
            )
            for parties in (set(roster.party), {"democratic"}, {"republican"})
        )
        row = {
            "member_distance": np.mean([b - a for a, b in combinations(whole, 2)]),
            "all_median": np.median(whole),
            "three_fifths_pivot_right": whole[math.ceil(3 * len(whole) / 5) - 1],
            "two_thirds_pivot_left": whole[-math.ceil(2 * len(whole) / 3)],
            "share_in_overlap": (
                sum(x >= right[0] for x in left) + sum(x <= left[-1] for x in right)
            )
            / len(whole),
        }
        for party, own in (("democratic", left), ("republican", right)):
            row |= {
                f"{party}_median": np.median(own),
                f"{party}_mean": np.mean(own),
                f"{party}_sd": np.std(own, ddof=1),
            }
        rows.append(row)
    return pd.DataFrame(rows)


@pytest.fixture(scope="module")
def worked(sql, draws):
    """Each year's figures in each draw, and the published ones of 2022."""
    released, current, *is_unlisted = draws
    published = sql(
        f"from staging.stg_shor_mccarty where {OURS} and release = '2025-01' and year = 2022"
    ).iloc[0]
    then = figures(sql, released, 2022)
    carried = [name for name in then if name in published and name != "member_distance"]
    offsets = published[carried].astype(float) - then[carried]
    # Turnover is worked on the whole rosters.
    years = {year: figures(sql, current, year) for year in (2022, 2023)}
    years[LAST] = figures(sql, current.mask(is_unlisted[1]), LAST)
    years["listed"] = figures(sql, current.mask(is_unlisted[0]), 2023)
    for found in years.values():
        found[carried] += offsets
        found["party_gap"] = found.republican_median - found.democratic_median
    return years, published, offsets


def summary(drawn):
    return pytest.approx([drawn.mean(), *drawn.quantile([0.1, 0.9])], abs=1e-9)


def test_the_measures_medians_and_draws(sql, worked):
    found, offsets = worked[0][LAST], worked[2]
    for row in sql(f"from chamber_polarization where {OURS} and year = {LAST}").itertuples():
        drawn = found[row.measure]
        assert [row.value, row.lower_80, row.upper_80] == summary(drawn)
        assert [row.lower_95, row.upper_95, row.std_error] == pytest.approx(
            [*drawn.quantile([0.025, 0.975]), drawn.std()]
        )
        assert (row.revision_sd, row.evidence, str(row.as_of.date())) == (
            0,
            "votes",
            f"{LAST}-05-01",
        )
    for row in sql(f"from party_positions where {OURS} and year = {LAST}").itertuples():
        assert [row.median, row.lower_80, row.upper_80] == summary(found[f"{row.party}_median"])
        if row.party != "all":
            assert [row.mean, row.sd] == pytest.approx(
                list(found[[f"{row.party}_mean", f"{row.party}_sd"]].mean())
            )
            assert row.carried_offset == pytest.approx(offsets[f"{row.party}_median"].mean())
    stored = sql(
        f"select *, democratic_spread as democratic_sd from chamber_draws where {OURS} and year = {LAST} order by draw"
    )
    shared = stored.columns.intersection(found.columns)
    assert len(shared) == 8
    pd.testing.assert_frame_equal(stored[shared], found[shared])


def test_the_structure_changes_and_turnover(sql, worked):
    years, published, _ = worked
    structure = sql(f"from chamber_structure where {OURS} and year = {LAST}").set_index("quantity")
    for name in ("republican_spread", "three_fifths_pivot_right", "two_thirds_pivot_left"):
        assert list(structure.loc[name, ["value", "lower_80", "upper_80"]]) == summary(
            years[LAST][name.replace("spread", "sd")]
        )
    changes = sql(f"from chamber_changes where {OURS} and span = 'since_published'")
    assert list(changes.year) == [LAST] * 4
    for row in changes.itertuples():
        assert [row.change, row.lower_80, row.upper_80] == summary(
            years[LAST][row.quantity] - published[row.quantity]
        )
    row = sql(f"from chamber_turnover where {OURS} and year = 2023 and party = 'democratic'").iloc[
        0
    ]
    before, after = (years[year].democratic_median for year in (2022, 2023))
    assert row.median_change == pytest.approx((after - before).mean())
    total = years["listed"].democratic_median.mean() - published.democratic_median
    assert row.rescoring_change == pytest.approx(total - row.median_change)


def test_the_members_scores_and_ranks(sql, draws):
    rows = sql(
        f"from legislator_scores where {OURS} and year = {LAST} and party = 'republican' and current_score is not null"
    )
    drawn = draws[1][rows.member_id]
    assert set(rows.basis) == {"published", "votes"}
    assert list(rows.current_score) == pytest.approx(list(drawn.mean()))
    assert list(rows.current_sd) == pytest.approx(list(drawn.std()))
    assert list(rows.party_rank) == list(rows.current_score.rank())
    for side, share in (("lower", 0.1), ("upper", 0.9)):
        assert (
            np.abs(
                rows[f"party_rank_{side}_80"].to_numpy() - drawn.rank(axis=1).quantile(share)
            ).max()
            <= 1
        )
    assert (
        sql(
            "select count(distinct (current_score, score, basis)) as n from legislator_scores group by member_id"
        ).n.max()
        == 1
    )


def test_the_draws_of_every_estimate_agree_with_its_bounds_and_standard_error(sql):
    rows = sql(
        """with drawn as (
            select state, year, chamber, measure, count(*) as n, stddev(value) as spread,
                quantile_cont(value, [0.025, 0.1, 0.9, 0.975]) as quantiles
            from chamber_draws unpivot (value for measure in (party_gap, member_distance, democratic_median, republican_median))
            group by all
        )
        from (
            from chamber_polarization union all by name
            select *, party || '_median' as measure from party_positions where party != 'all'
        ) left join drawn using (state, year, chamber, measure) where status != 'published' and lower_95 != 0"""
    )
    assert set(rows.n) == {500}
    assert list(rows.spread) == pytest.approx(list(rows.std_error))
    bounds = rows[["lower_95", "lower_80", "upper_80", "upper_95"]].to_numpy()
    misses = np.abs(np.stack(rows.quantiles) - bounds).max(axis=1) / (rows.upper_95 - rows.lower_95)
    assert misses[rows.party.isna()].max() < 0.01
    # With no members, a party's median takes half of the gap's variance, and agrees less closely.
    assert misses[rows.party.notna()].median() < 0.08


def test_ten_year_changes_and_ranks_are_those_of_the_series_and_the_draws(sql):
    key = ["state", "chamber"]
    series = sql("from chamber_polarization where measure = 'party_gap'").pivot(
        index=key, columns="year", values="value"
    )
    draws = sql("from chamber_draws").pivot(
        index=["year", *key], columns="draw", values="party_gap"
    )
    found = sql("from chamber_rankings where measure = 'party_gap'").set_index(key).sort_index()
    assert set(found.year) == {LAST}
    assert list(found.change_10y) == pytest.approx(list(series[LAST] - series[LAST - 10]))

    changes = draws.loc[LAST].sub(series[LAST - 10], axis=0)
    # Ten years before, Kentucky's senate was itself an estimate.
    changes.loc["KY", "senate"] = (
        draws.loc[LAST, "KY", "senate"] - draws.loc[LAST - 10, "KY", "senate"]
    ).to_numpy()
    ranks = draws.loc[LAST].groupby("chamber").rank(ascending=False)
    for side, share in (("lower", 0.1), ("upper", 0.9)):
        assert list(found[f"change_10y_{side}_80"]) == pytest.approx(
            list(changes.quantile(share, axis=1))
        )
        assert (found[f"rank_{side}_80"] - ranks.quantile(share, axis=1)).abs().max() <= 1


def test_a_year_with_no_roster_is_a_projection_from_the_last_one(sql):
    rows = sql("from chamber_polarization where status = 'nowcast' and measure = 'party_gap'")
    assert set(rows.evidence[rows.year < YEAR]) == {"votes", "roster", "seats"}
    assert set(rows.evidence[rows.year == YEAR]) == {"projection"}
    last, projected = (
        rows[(rows.year == year) & rows.share_scored.notna()] for year in (LAST, YEAR)
    )
    assert len(last) == len(projected) == 12
    assert list(projected.as_of) == list(last.as_of)
    kept = projected.share_scored.to_numpy() / last.share_scored.to_numpy()
    # New Mexico's senate is the one that had no election.
    assert list(kept < 0.95) == list((projected.state != "NM") | (projected.chamber != "senate"))
    assert projected.std_error.mean() > last.std_error.mean()


def test_share_scored_counts_the_members_who_have_a_score(sql):
    shares = sql(
        """select share_scored, count(score) / count(*) as counted, evidence = 'votes' as has_votes,
            count_if(basis = 'votes') >= greatest(count_if(basis = 'none'), 1) as should_have
        from chamber_polarization join legislator_scores using (state, year, chamber)
        where status = 'nowcast' and measure = 'party_gap' group by state, year, chamber, share_scored, evidence"""
    )
    assert len(shares) == 12 * 4
    assert list(shares.share_scored) == pytest.approx(list(shares.counted))
    assert list(shares.has_votes) == list(shares.should_have)


def estimated(tables):
    return (
        estimate_today(tables, pd.DataFrame({"member_id": []}), 0)["figures"]
        .set_index(["chamber", "year", "quantity"])
        .drop(columns="state")
    )


def test_neither_the_calendar_nor_the_other_chambers_winners_change_an_estimate(sql):
    tables = today_tables(sql, "AZ")
    usual = estimated(tables)
    earlier = estimated(tables | {"chamber_years": tables["chamber_years"].query("year <= @LAST")})
    pd.testing.assert_frame_equal(earlier, usual.query("year <= @LAST"), atol=1e-12, rtol=0)

    sitting, guesses = tables["sitting"], tables["guesses"]
    winners = sitting.query("year == @LAST and chamber == 'house'").assign(year=YEAR)
    new = winners[winners.member_id.isin(guesses.member_id)].member_id[:8]
    renamed = dict(zip(new, "0" + new, strict=True))
    arrivals = guesses[guesses.member_id.isin(new)].assign(year=YEAR)
    elected = estimated(
        tables | {
            "sitting": pd.concat([sitting, winners.replace({"member_id": renamed})]),
            "guesses": pd.concat([guesses, arrivals.replace({"member_id": renamed})]),
        }
    )  # fmt: skip
    untouched = "year <= @LAST or chamber == 'senate'"
    pd.testing.assert_frame_equal(
        elected.query(untouched), usual.query(untouched), atol=1e-12, rtol=0
    )
    assert elected.value["house", YEAR, "party_gap"] != usual.value["house", YEAR, "party_gap"]


def test_a_users_seats_and_features_act_on_the_draws(sql):
    tables = today_tables(sql, "WI")
    usual, years = estimated(tables).value, tables["chamber_years"]
    years.loc[(years.chamber == "house") & (years.year == 2025), ["democrats", "republicans"]] = [
        2,
        64,
    ]
    moved = (estimated(tables).value - usual).xs("member_distance", level="quantity")
    # With one party nearly gone, two members are seldom far apart.
    assert moved.pop(("house", 2025)) < -0.3
    assert not moved.any()
    pushed = estimated(tables | {"origins": tables["origins"].assign(push=0.5)}).value - usual
    assert 0.05 < pushed["senate", 2023, "party_gap"] < pushed["senate", LAST, "party_gap"] < 1


def test_a_state_worked_alone_agrees_to_the_last_bit_with_a_build_on_several_cores(real):
    def sql(text):
        return query(real / "real.duckdb", text)

    stored = sql("from intermediate.int_member_figures where state = 'NE'")
    stored = stored.set_index(["chamber", "year", "quantity"]).drop(columns="state")
    with threadpool_limits(1):
        found = estimated(today_tables(sql, "NE"))
    pd.testing.assert_frame_equal(found.sort_index(), stored.sort_index(), check_exact=True)
