"""The change in each chamber between two years, simulated member by member at every cutoff."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from polarization.arrays import Floats
from polarization.nowcast.legislature import (
    DRAWS,
    ChamberYear,
    Columns,
    Cutoff,
    History,
    Legislature,
    columns,
)
from polarization.nowcast.measures import QUANTITIES
from polarization.nowcast.newcomers import FEWEST_ENTRANTS, NewcomerModel
from polarization.nowcast.voted import voted_scores, weigh_votes
from polarization.progress import Progress

_CUTOFF = ["member_release", "scores_through"]
_CASE = {"state": "str", "chamber": "str", "origin_year": int, "year": int}
_RESULTS = ["share_published", "share_voted", "guessed_change", "guessed_sd", "change", "change_sd"]
_VOTED = {"member_id": "str", "year": int, "is_voted": bool}
_VOTED_NUMBERS = ["guess", "guess_sd", "score", "score_sd"]


def simulate(
    cases: pd.DataFrame,
    sitting: pd.DataFrame,
    chamber_years: pd.DataFrame,
    entrants: pd.DataFrame,
    signals: pd.DataFrame,
    seed: int,
) -> dict[str, pd.DataFrame]:
    """`changes` has each case and quantity, without votes and with. `voted` has the newcomers."""
    changes: list[pd.DataFrame] = []
    voted: list[pd.DataFrame] = []
    cases = cases[[*_CUTOFF, *_CASE]].drop_duplicates().sort_values([*_CUTOFF, "state", "year"])
    progress = Progress("Simulated cutoffs", len(cases[_CUTOFF].drop_duplicates()))
    for release, own in cases.groupby("member_release"):
        numbers, histories = _histories(*_of(release, sitting, chamber_years))
        own_entrants, own_signals = _of(release, entrants, signals)
        own_entrants = own_entrants.sort_values(
            ["scores_through", "state", "entry_year", "member_id", "chamber", "side"],
            na_position="first",
        )
        own_entrants["member"] = own_entrants.member_id.map(numbers).fillna(-1).astype(int)
        outcomes = own_entrants[own_entrants.actual.notna() & (own_entrants.side != 0)]
        for year, due in own.groupby("scores_through"):
            known = outcomes[outcomes.entry_year <= year]
            if known.member_id.nunique() >= FEWEST_ENTRANTS:
                cutoff = Cutoff(year, NewcomerModel.fit(known), seed)
                heard = own_signals[own_signals.scores_through == year]
                found = _at_cutoff(cutoff, due, histories, own_entrants, heard)
                for frames, frame in zip((changes, voted), found, strict=True):
                    frames.append(frame.assign(member_release=release, scores_through=year))
            progress.advance()
    return {
        "changes": _stack(changes, _CASE | {"measure": "str"} | dict.fromkeys(_RESULTS, float)),
        "voted": _stack(voted, _VOTED | dict.fromkeys(_VOTED_NUMBERS, float)),
    }


def _of(release: object, *frames: pd.DataFrame) -> list[pd.DataFrame]:
    return [frame[frame.member_release == release] for frame in frames]


def _stack(frames: list[pd.DataFrame], types: dict[str, object]) -> pd.DataFrame:
    """Typed even when there is nothing to simulate."""
    types = {"member_release": "str", "scores_through": int, **types}
    rows = pd.concat(frames) if frames else pd.DataFrame()
    return rows.reindex(columns=list(types)).astype(types)


def _histories(
    sitting: pd.DataFrame, chamber_years: pd.DataFrame
) -> tuple[pd.Series, dict[str, History]]:
    """Each member's number within their state, and each state's history."""
    sitting = sitting.sort_values(["state", "year", "member_id", "chamber"])
    members = sitting.drop_duplicates("member_id").set_index("member_id")
    numbers = members.groupby("state").cumcount()
    on_roster = sitting.member_id.map(numbers).to_numpy()
    rosters = sitting.groupby(["state", "chamber", "year"]).indices
    seats = chamber_years[["democrats", "republicans", "others"]].to_numpy(float, na_value=np.nan)
    years: dict[str, dict[tuple[str, int], ChamberYear]] = {}
    for row, counts in zip(chamber_years.itertuples(), seats, strict=True):
        at = rosters.get((row.state, row.chamber, row.year))
        plan = ChamberYear(
            None if at is None else on_roster[at], counts, row.turnover, row.swing_sd
        )
        years.setdefault(row.state, {})[row.chamber, row.year] = plan
    histories = {
        state: History(
            state,
            own.party.map({"democratic": -1, "republican": 1}).fillna(0).to_numpy(dtype=int),
            own.year.to_numpy(),
            own.score.to_numpy(dtype=float, na_value=np.nan),
            years[state],
        )
        for state, own in members.groupby("state")
    }
    return numbers, histories


def _at_cutoff(
    cutoff: Cutoff,
    due: pd.DataFrame,
    histories: dict[str, History],
    entrants: pd.DataFrame,
    signals: pd.DataFrame,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    entrants = entrants[entrants.scores_through == cutoff.year]
    kept = ["state", "chamber", "member_id", "member", "side", "is_party_unknown"]
    guesses = entrants[kept].join(cutoff.model.predict(entrants))
    guesses.index = guesses.groupby("state").cumcount().to_numpy()
    weighed = weigh_votes(guesses, signals)
    voted = voted_scores(weighed)
    weighed = weighed.merge(voted[["member_id", "year", "is_voted"]])
    guessed, heard = dict(_split(guesses, "state")), dict(_split(weighed, ["state", "year"]))

    due = due[due.state.isin(guessed)].reset_index(drop=True)
    results = np.full((len(due), len(QUANTITIES), len(_RESULTS)), np.nan)
    spans = list(zip(due.chamber, due.origin_year, due.year, strict=True))
    for state, at in due.groupby("state").indices.items():
        legislature = Legislature(histories[state], cutoff, guessed[state])
        votes = {year: rows for (of, year), rows in heard.items() if of == state}
        results[at] = _state_results(legislature, [spans[i] for i in at], votes)
    changes = due.loc[due.index.repeat(len(QUANTITIES))].assign(
        measure=np.tile(QUANTITIES, len(due)),
        **dict(zip(_RESULTS, results.reshape(-1, len(_RESULTS)).T, strict=True)),
    )
    # With no members of one party there is no gap, and the whole case is the chamber model's.
    return changes[np.isfinite(results).all(axis=(1, 2)).repeat(len(QUANTITIES))], voted


def _split(frame: pd.DataFrame, key: str | list[str]) -> Iterator[tuple[Any, Columns]]:
    whole = columns(frame)
    for name, at in frame.groupby(key).indices.items():
        yield name, {column: values[at] for column, values in whole.items()}


def _state_results(
    legislature: Legislature, spans: list[tuple[str, int, int]], votes: dict[int, Columns]
) -> Floats:
    """[span, quantity, result]. A span hears no vote from after its last year."""
    guessed = _changes(legislature, spans)
    best, years = guessed.copy(), np.array([year for _, _, year in spans])
    for year, next_year in pairwise([*sorted(votes), np.inf]):
        legislature.hear(votes[int(year)])
        if len(at := np.flatnonzero((year <= years) & (years < next_year))):
            best[at] = _changes(legislature, [spans[i] for i in at])
    return np.concatenate([best[:, :, :2], guessed[:, :, 2:], best[:, :, 2:]], axis=2)


def _changes(legislature: Legislature, spans: list[tuple[str, int, int]]) -> Floats:
    """[span, quantity, 4]: the year's two shares with scores, and the change's mean and spread."""
    changes = np.full((len(spans), len(QUANTITIES), DRAWS), np.nan)
    shares = np.empty((len(spans), len(QUANTITIES), 2))
    for at, (chamber, origin, year) in enumerate(spans):
        then, now = legislature.measured(chamber, origin), legislature.measured(chamber, year)
        if then and now:
            changes[at], shares[at] = now[0] - then[0], (now[1].share_published, now[1].share_voted)
    return np.dstack([shares, changes.mean(axis=2), changes.std(axis=2)])
