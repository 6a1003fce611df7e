"""Run the model at every past origin. Today's estimates are the same thing, at the last."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from polarization.common.arrays import Floats
from polarization.common.frames import Tables, stack
from polarization.common.parallel import in_parallel
from polarization.common.reference import BOUNDS, MEASURES
from polarization.nowcast.chamber_figures import Chambers, summarize
from polarization.nowcast.grading import grade_ranges
from polarization.nowcast.guessed import Guesses
from polarization.nowcast.legislature import Legislature
from polarization.nowcast.measures import QUANTITIES
from polarization.nowcast.origin import Origin
from polarization.nowcast.pushes import member_pushes
from polarization.nowcast.randomness import BACKTEST_DRAWS, Dice

_RUN = {"release": "str", "lag": int, "made_in": int, "kind": "str", "model": "str"}
_CASE = _RUN | {"state": "str", "chamber": "str", "year": int, "evidence": "str"}
_ESTIMATES = _CASE | {"share_guessed": float, "measure": "str"}
_ESTIMATES |= dict.fromkeys(["predicted", *BOUNDS], float)
_VOTED = {"release": "str", "member_release": "str", "made_in": int, "state": "str"}
_VOTED |= {"year": int, "member_id": "str"}
_VOTED |= dict.fromkeys(["guess", "score", "score_sd"], float)


def backtest(tables: Tables, features: pd.DataFrame, seed: int) -> Tables:
    """`estimates` of the past, `grades` of their joint ranges, and the `voted` scores behind them.

    `tables` are a `Legislature`'s. With features the past is walked twice: once to learn what they
    say of its errors, and once with those `pushes`.
    """
    found = _walk(tables, seed)
    pushes = member_pushes(found["estimates"], tables["aggregates"], features)
    if not features.empty:
        plain = found["estimates"].query("model == 'nowcast' and measure in @MEASURES")
        origins = tables["origins"].merge(tables["aggregates"].state.drop_duplicates(), how="cross")
        found = _walk(tables | {"origins": origins.merge(pushes, how="left")}, seed)
        found["estimates"] = pd.concat([found["estimates"], plain.assign(model="without_features")])
    return found | {"pushes": pushes}


def _walk(tables: Tables, seed: int) -> Tables:
    states = in_parallel("Backtest states", _walk_state, list(Legislature.each(**tables)), seed)
    estimates = stack([own[0] for own in states], _ESTIMATES)
    draws = np.vstack([np.empty((0, BACKTEST_DRAWS), np.float32), *(own[1] for own in states)])
    return {
        "estimates": estimates,
        "grades": grade_ranges(estimates[_is_ranked(estimates)], draws, tables),
        "voted": stack([own[2] for own in states], _VOTED),
    }


def _is_ranked(estimates: pd.DataFrame) -> pd.Series:
    return (estimates.model == "nowcast") & estimates.measure.isin(MEASURES)


def _walk_state(state: Legislature, seed: int) -> tuple[pd.DataFrame, Floats, pd.DataFrame]:
    guesses = Guesses.at_each_cutoff(state, Dice(seed, BACKTEST_DRAWS, state.state))
    cases, drawn = [], []
    voted: list[tuple[object, ...]] = []
    for run in state.origins.sort_values(["release", "lag", "made_in"]).itertuples():
        if run.scores_through not in guesses or run.release not in state.published:
            continue
        years = range(run.made_in, run.last_year + 1)
        push = np.nan_to_num(getattr(run, "push", 0))
        facts = run.release, run.made_in, run.newer_by, years, push
        origin = Origin(state, guesses[run.scores_through], *facts)
        for kind, model, year, chambers in _tests(origin, run):
            for chamber, last in origin.last_published.items():
                is_due = year > last and (kind == "vintage" or last == run.made_in)
                hidden = kind == "projected"
                if is_due and (found := chambers.estimate((chamber, year), year - hidden)):
                    key = run.release, run.lag, run.made_in, kind, model, state.state, chamber, year
                    cases.append((*key, found.evidence, found.share_guessed))
                    drawn.append([found.figures[name] for name in QUANTITIES])
            if (kind, model, run.lag) == ("rolling", "nowcast", 0):
                voted += _voted(chambers, year)
    rows = pd.DataFrame(cases, columns=[*_CASE, "share_guessed"])
    rows = rows.merge(pd.Series(QUANTITIES, name="measure"), how="cross")
    draws = np.reshape(drawn, (-1, BACKTEST_DRAWS))
    rows[["predicted", *BOUNDS]] = np.delete(summarize(draws), 1, axis=1)
    ranked = draws[_is_ranked(rows)].astype(np.float32)
    return rows, ranked, pd.DataFrame(voted, columns=list(_VOTED))


def _tests(origin: Origin, run: Any) -> Iterator[tuple[str, str, int, Chambers]]:
    """No test hears a vote from after its target, and a projection none from the target either.

    A vintage foretells a release that runs as far as the one which grades it.
    `without_votes` is left out where there are no votes, since it is then the nowcast itself.
    """
    kept: dict[tuple[int, int, int | None], Chambers] = {}
    for year in range(min(origin.last_published.values(), default=9999) + 1, run.last_year + 1):
        for kind in ["vintage"] if run.is_vintage else ["rolling", "projected"]:
            if kind == "projected" and year > run.last_projected:
                continue
            heard = origin.state.last_votes(year - (kind == "projected"))
            for votes in {heard, 0}:
                key = (votes, year, run.last_year) if run.is_vintage else (votes, 0, None)
                if key not in kept:
                    kept[key] = Chambers(origin, origin.members(*key), is_brief=True)
                yield kind, "nowcast" if votes == heard else "without_votes", year, kept[key]


def _voted(chambers: Chambers, year: int) -> Iterator[tuple[object, ...]]:
    origin, state, heard = chambers.origin, chambers.origin.state, chambers.members.heard
    at = chambers.members.is_voted & state.sits_in(year, year)[heard.members]
    means = (draws.scores[:, at].mean(axis=0) for draws in (origin.guessed, heard))
    for row in zip(state.ids[heard.members[at]], *means, np.sqrt(heard.variance[at]), strict=True):
        yield origin.release, state.member_release, origin.year, state.state, year, *row
