"""The backtest without each step of the model, one at a time.

`halves.csv` has the states with votes before 2021: the first five, and the others dealt in turn by
postal code. Steps are kept or cut without a look at the half that is held out.
"""

from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pyarrow as pa

from measuring import real, report
from polarization.common import parallel, sizes
from polarization.nowcast import chamber_figures, revision, voted
from polarization.nowcast.backtest import backtest
from polarization.nowcast.legislature import POINTS, SITTING
from polarization.votes import bridge, chamber_votes

PAST = "year <= (select last_published_year from intermediate.int_nowcast_settings)"
DECIDING = pd.read_csv(Path(__file__).parent / "halves.csv").query("half != 'held out'").state
# rolling_stale at its headline cases, and each vintage that has members.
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
        union all from intermediate.int_origins where is_vintage"""
    ),
}
TABLES["guesses"] = TABLES["guesses"].query("state in @DECIDING")
CASES = real(
    """select design, kind, release, lag, origin_year as made_in, state, chamber, year, measure,
        actual, predicted as last_value, evidence = 'votes' as has_votes
    from nowcast_backtest join intermediate.int_designs using (design, release)
    where is_headline and model = 'last_value'"""
)


def changed(table, **columns):
    return patch.dict(TABLES, {table: TABLES[table].assign(**columns)})


def with_ends_against_middle():
    def none(votes, sides):
        return np.zeros(votes.shape[1], bool)

    roll_calls = real(f"from intermediate.int_member_votes where is_telling and {PAST}")
    links = real(f"from intermediate.int_linked_voters where {PAST}")
    voting = real(f"from intermediate.int_voting_chambers where {PAST}")
    roll_calls = pa.table(roll_calls.assign(voted_on=roll_calls.voted_on.dt.date))
    links = links[links.state.isin(DECIDING)]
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
    "votes": lambda: patch.dict(TABLES, points=TABLES["points"][:0]),
    "setting aside ends against the middle": with_ends_against_middle,
    "undoing the pull toward the party": lambda: changed(
        "points", unpulled=lambda p: p.point, unpulled_error=lambda p: p.std_error
    ),
    "leaving out strays": lambda: wrapped(bridge, "are_strays", np.zeros_like),
    "the bridge's prior": lambda: patch.object(sizes, "IMAGINED_MEMBERS", 2.01),
    "its least correlation": lambda: patch.object(sizes, "LEAST_CORRELATION", 0.01),
    "the solvers' difference": lambda: patch.object(sizes, "SOLVERS_DIFFER", 0),
    "agreeing with the aggregates": lambda: patch.object(sizes, "AGREEMENT_STEPS", 0),
    "catching up with the newer release": lambda: changed("origins", newer_by=0),
    "the carried offset": lambda: wrapped(
        chamber_figures.Chambers, "offsets", lambda own: own and {k: 0 * v for k, v in own.items()}
    ),
    "the error in a roster": lambda: patch.object(sizes, "UNLISTED", 0),
    "re-scoring those who stay": lambda: wrapped(voted, "rescore", np.zeros_like),
    "the error of a rerun": lambda: patch.object(sizes, "RERUN", 0),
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
        "rolling_stale": cases.query("design == 'rolling_stale'"),
        "its cases with votes": cases.query("design == 'rolling_stale' and has_votes"),
        "vintage": cases.query("design == 'vintage'"),
        "vintage_stale": cases.query("design == 'vintage_stale'"),
        "those with votes": cases.query("design == 'vintage_stale' and has_votes"),
    }.items():
        squares = own[["predicted", "last_value"]].sub(own.actual, axis=0) ** 2
        sums = squares.groupby(own.measure).sum()
        held = own.actual.between(own.lower_80, own.upper_80).groupby(own.measure).mean()
        ratios = np.sqrt(sums.predicted / sums.last_value)
        row[name] = "{:.3f} / {:.3f} ({:.0f} / {:.0f}%)".format(*ratios, *100 * held)
    return row


if __name__ == "__main__":
    parallel.prepare()
    with get_context("fork").Pool(2) as pool:
        report("ablation", pool.map(trial, WITHOUT, chunksize=1))
