"""The backtest without each step of the model, one at a time."""

from contextlib import ExitStack
from dataclasses import replace
from multiprocessing import get_context
from unittest.mock import patch

import numpy as np
import pandas as pd
import pyarrow as pa

from measuring import real, report
from polarization.common import parallel
from polarization.nowcast import agreement, chambers, revision, voted
from polarization.nowcast.backtest import backtest
from polarization.nowcast.legislature import POINTS, SITTING
from polarization.votes import bridge, chamber_votes

PAST = "year <= (select last_published_year from intermediate.int_nowcast_settings)"
# The five states with the longest votes, and every second one of the other 38 with votes before
# 2021, by postal code. Steps are kept or cut on these alone.
DECIDING = [
    "AZ",
    "KS",
    "MI",
    "MN",
    "NJ",
    "AK",
    "AR",
    "CO",
    "DE",
    "GA",
    "ID",
    "IN",
    "LA",
    "ME",
    "MT",
    "ND",
    "NH",
    "NY",
    "OR",
    "SC",
    "TX",
    "VA",
    "WA",
    "WV",
]
TABLES = {
    "sitting": real(f"select {SITTING} from intermediate.int_sitting_members where {PAST}"),
    "chamber_years": real(f"from intermediate.int_chamber_years where {PAST}"),
    "points": real(f"from learning.learn_ideal_points where {PAST}"),
    "guesses": real(f"from learning.learn_guesses where coalesce({PAST}, true)"),
    "errors": real("from learning.learn_guess_models"),
    "aggregates": real("from intermediate.int_aggregates"),
    "origins": real(
        """select * replace (least(last_year, made_in + 4) as last_year, 0 as last_projected)
        from intermediate.int_origins where last_projected > 0
        union all from intermediate.int_origins where is_vintage
        union all select * replace (4 as lag, 2016 as scores_through) from intermediate.int_origins where is_vintage"""
    ),
}
CASES = real(
    """select if(design = 'vintage', design, 'rolling') as kind, release, origin_year as made_in,
        state, chamber, year, measure, actual, predicted as last_value,
        evidence = 'votes' as has_votes
    from nowcast_backtest
    where design in ('rolling_stale', 'vintage') and is_headline and model = 'last_value'"""
)
TABLES["guesses"] = TABLES["guesses"].query("state in @DECIDING")


def changed(table, **columns):
    return patch.dict(TABLES, {table: TABLES[table].assign(**columns)})


def with_ends_against_middle():
    def none(votes, sides):
        return np.zeros(votes.shape[1], bool)

    roll_calls = real(f"from intermediate.int_member_votes where is_telling and {PAST}")
    links = real(f"from intermediate.int_linked_voters where {PAST}")
    voting = real(f"from intermediate.int_voting_chambers where {PAST}")
    roll_calls = pa.table(roll_calls.assign(voted_on=roll_calls.voted_on.dt.date))
    roll_calls = roll_calls.filter(pa.compute.field("state").isin(DECIDING))
    with patch.object(chamber_votes, "ends_against_middle", none):
        return patch.dict(TABLES, points=chamber_votes.place_members(roll_calls, links, voting))


def wrapped(owner, name, change):
    """Pass what a function returns through `change`."""
    function = getattr(owner, name)
    return patch.object(owner, name, lambda *arguments: change(function(*arguments)))


def unrevised(draws, guesses, own, parties, years, name):
    return draws if name == "next" else REVISE(draws, guesses, own, parties, years, name)


REVISE = revision.revise
WITHOUT = {
    "nothing": ExitStack,
    "the guess's regression": lambda: changed("guesses", mean=lambda g: g.party_mean, per_year=0.0),
    "errors that newcomers share": lambda: changed(
        "errors", in_nation=0.0, in_state=0.0, in_party=0.0, yearly=0.0
    ),
    "the error in their spread": lambda: changed("errors", spread=0.0),
    "votes": lambda: patch.dict(TABLES, points=TABLES["points"][:0]),
    "setting aside ends against the middle": with_ends_against_middle,
    "undoing the pull toward the party": lambda: changed(
        "points", unpulled=lambda p: p.point, unpulled_error=lambda p: p.std_error
    ),
    "leaving out strays": lambda: wrapped(bridge, "are_strays", np.zeros_like),
    "the bridge's prior": lambda: patch.object(bridge, "_IMAGINED", 2.01),
    "its least correlation": lambda: patch.object(bridge, "LEAST_CORRELATION", 0.01),
    "the error in its slope": lambda: wrapped(
        bridge.Caucus, "signals", lambda signals: replace(signals, slope_error=0)
    ),
    "the solvers' difference": lambda: patch.object(voted, "SOLVERS_DIFFER", 0),
    "agreeing with the aggregates": lambda: patch.object(agreement, "_STEPS", 0),
    "room for the newer release": lambda: changed("origins", newer_by=0),
    "the carried offset": lambda: wrapped(
        chambers.Chambers, "offsets", lambda found: found and {k: 0 * v for k, v in found.items()}
    ),
    "the carried offset for the distance": lambda: wrapped(
        chambers.Chambers,
        "offsets",
        lambda found: found and {k: v * (k != "member_distance") for k, v in found.items()},
    ),
    "the error in a roster": lambda: patch.object(chambers, "UNLISTED", 0),
    "re-scoring those who stay": lambda: wrapped(voted, "rescore", np.zeros_like),
    "the error of a rerun": lambda: patch.object(revision, "RERUN", 0),
    "the next release's error": lambda: patch.object(revision, "revise", unrevised),
}


def trial(step: str) -> dict[str, object]:
    """Distance / gap: the error as a share of last_value's, and what the 80% bounds hold."""
    with WITHOUT[step](), patch.object(parallel, "FEWEST_TASKS", np.inf):
        points = TABLES["points"][POINTS.split(", ")]
        found = backtest(TABLES | {"points": points}, pd.DataFrame(), 0)["estimates"]
    cases = CASES.merge(found.query("model == 'nowcast'"))
    row: dict[str, object] = {"without": step}
    for name, own in {
        "rolling_stale": cases.query("kind == 'rolling'"),
        "its cases with votes": cases.query("kind == 'rolling' and has_votes"),
        "vintage": cases.query("kind == 'vintage' and lag == 0"),
        "vintage with votes": cases.query("kind == 'vintage' and has_votes and lag == 0"),
        "vintage_stale": cases.query("kind == 'vintage' and lag > 0"),
        "those with votes": cases.query("kind == 'vintage' and has_votes and lag > 0"),
    }.items():
        squares = own[["predicted", "last_value"]].sub(own.actual, axis=0) ** 2
        sums = squares.groupby(own.measure).sum()
        held = own.actual.between(own.lower_80, own.upper_80).groupby(own.measure).mean()
        ratios = np.sqrt(sums.predicted / sums.last_value)
        row[name] = "{:.3f} / {:.3f} ({:.0f} / {:.0f}%)".format(*ratios, *100 * held)
    print(row, flush=True)
    return row


if __name__ == "__main__":
    parallel.prepare()
    with get_context("fork").Pool(2) as pool:
        report("ablation", pool.map(trial, WITHOUT, chunksize=1))
