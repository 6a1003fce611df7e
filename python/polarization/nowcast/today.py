"""Today's estimates: one set of draws of every member, and all that summarizes them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from polarization.common.arrays import Flags, Floats, Integers, places, rank_bounds
from polarization.common.frames import LIST, Tables, stack
from polarization.common.reference import BOUNDS, SIDES
from polarization.nowcast.chamber_figures import Chambers, Figures, summarize
from polarization.nowcast.guessed import Guesses
from polarization.nowcast.legislature import UNNAMED, Legislature, Sitting
from polarization.nowcast.member_draws import MemberDraws
from polarization.nowcast.origin import Origin
from polarization.nowcast.randomness import DRAWS, Dice

_SITTING = {"state": "str", "chamber": "str", "year": int}
_NUMBERS = ["value", "std_error", *BOUNDS]
_TYPES = {
    "figures": _SITTING | {"quantity": "str"} | dict.fromkeys([*_NUMBERS, "carried_offset"], float),
    "sittings": _SITTING | {"evidence": "str", "share_scored": float},
    "draws": _SITTING | {"quantity": "str", "draws": LIST},
    "members": {"member_id": "str", "is_voted": bool}
    | dict.fromkeys(["voted_score", "voted_sd", "current_score", "current_sd"], float),
    "ranks": _SITTING | {"member_id": "str", "rank": int, "lower_80": int, "upper_80": int},
}
_EVERY_YEAR = 9999


def estimate_today(tables: Tables, unnamed: pd.DataFrame, seed: int) -> Tables:
    """`tables` are a `Legislature`'s, with one origin for each state.

    The votes of the `unnamed` members count toward their chambers' figures, and not their own.
    """
    states = (state for state in Legislature.each(**tables) if len(state.origins))
    found = [_estimate(state, unnamed.member_id, seed) for state in states]
    return {name: stack((own.get(name) for own in found), _TYPES[name]) for name in _TYPES}


def _estimate(state: Legislature, unnamed: pd.Series, seed: int) -> Tables:
    (run,) = state.origins.itertuples()
    guesses = Guesses.at_each_cutoff(state, Dice(seed, DRAWS, state.state)).get(run.scores_through)
    if guesses is None or run.release not in state.published:
        return {}
    years = range(max(year for _, year in state.plans) + 1)
    origin = Origin(state, guesses, run.release, run.made_in, run.newer_by, years, run.push)
    chambers = Chambers(origin, origin.members(_EVERY_YEAR, _EVERY_YEAR, run.today))
    figures, sittings, draws = [], [], []
    for sitting in sorted(state.plans):
        key = state.state, *sitting
        if sitting[1] <= origin.last_published.get(sitting[0], _EVERY_YEAR):
            drawn, offsets = _as_released(chambers, sitting), {}
        elif found := chambers.estimate(sitting, _EVERY_YEAR):
            drawn, offsets = found.figures | _turnover(chambers, sitting), found.offsets
            sittings.append((*key, found.evidence, found.share_scored))
            draws += [(*key, name, values) for name, values in found.figures.items()]
        else:
            continue
        summaries = summarize(np.reshape(list(drawn.values()), (-1, DRAWS)))
        figures += [
            (*key, name, *numbers, offsets.get(name))
            for name, numbers in zip(drawn, summaries, strict=True)
        ]
    rows = {"figures": figures, "sittings": sittings, "draws": draws}
    frames = {name: pd.DataFrame(rows[name], columns=list(_TYPES[name])) for name in rows}
    is_unnamed = pd.Series(state.ids).isin(unnamed).to_numpy()
    named = _Named.of(chambers, is_unnamed[chambers.members.current.members])
    return frames | {"members": _members(chambers, named), "ranks": _ranks(chambers, named)}


def _as_released(chambers: Chambers, sitting: Sitting) -> Figures:
    """A year that is published still lacks some figures, which its members give."""
    if (roster := chambers.origin.roster(sitting)) is None:
        return {}
    lineup = chambers.origin.seated(chambers.members.released, roster)
    return lineup.figures() | lineup.structure()


def _turnover(chambers: Chambers, sitting: Sitting) -> Figures:
    """What the change of members did to each party's median, with everyone at one score."""
    before, after = (
        chambers.lineup(chambers.members.current, (sitting[0], year), _EVERY_YEAR, is_exact=True)
        for year in (sitting[1] - 1, sitting[1])
    )
    if not (before and after):
        return {}
    return {
        f"{party}_turnover": after.parties[party].median - before.parties[party].median
        for party in SIDES
    }


@dataclass(frozen=True)
class _Named:
    """The scores that are shown under members' names. Nobody is given a guess."""

    current: MemberDraws
    is_scored: Flags

    @classmethod
    def of(cls, chambers: Chambers, is_unnamed: Flags) -> "_Named":
        members, at = chambers.members, chambers.members.current.members
        is_published = np.isfinite(chambers.origin.guesses.scores[at])
        is_scored = (is_published | members.is_voted & ~is_unnamed) & (at >= UNNAMED)
        return cls(members.current.moved(-members.moved[at] * is_unnamed), is_scored)


def _members(chambers: Chambers, named: _Named) -> pd.DataFrame:
    heard, current = chambers.members.heard, named.current
    rows = {
        "member_id": chambers.origin.state.ids[heard.members],
        "is_voted": chambers.members.is_voted,
        "voted_score": heard.scores.mean(axis=0),
        "voted_sd": np.sqrt(heard.variance.clip(0)),
        "current_score": current.scores.mean(axis=0),
        "current_sd": current.scores.std(axis=0, ddof=1),
    }
    return pd.DataFrame(rows)[named.is_scored]


def _ranks(chambers: Chambers, named: _Named) -> pd.DataFrame:
    """From the left, among the scored members of a party. None where parties are hidden."""
    state, current = chambers.origin.state, named.current
    is_scored = np.zeros(len(state.side), bool)
    is_scored[current.members] = named.is_scored
    rows = []
    ranked: dict[bytes, Integers] = {}
    for sitting, roster in state.rosters.items():
        if chambers.origin.guesses.hides_party[roster].mean() > 0.1:
            continue
        for side in SIDES.values():
            own = roster[is_scored[roster] & (state.side[roster] == side)]
            if own.tobytes() not in ranked:
                ranked[own.tobytes()] = _rank(current.scores[:, current.places(own)])
            listed = zip(state.ids[own], ranked[own.tobytes()].tolist(), strict=True)
            rows += [(state.state, *sitting, member, *ranks) for member, ranks in listed]
    return pd.DataFrame(rows, columns=list(_TYPES["ranks"]))


def _rank(scores: Floats) -> Integers:
    """[member, 3]. Those who tie share a rank, and their ranges take in all of their places."""
    first, last = places(scores.mean(axis=0))
    lower, upper = rank_bounds(scores)
    return np.transpose([first, np.minimum(lower, first), np.maximum(upper, last)])
