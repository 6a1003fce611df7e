"""Carry ideal points over to the published scale, through the members who have both.

Within a party, those members give a line: `point = a + b * score + error`. Read backwards, the line
turns a newcomer's point into a signal of their score. The worse the line fits, the noisier the
signal; the fewer members it rests on, the larger the error that the party's newcomers share.
"""

import numpy as np
import pandas as pd

from polarization.sources.chambers import NONPARTISAN
from polarization.votes.chamber_votes import POOLED_YEARS, SIDES

# Every bridge starts with this many imagined members, whose points and scores correlate so.
_IMAGINED, _CORRELATION = 6, 0.75
# Returning members have moved since they were scored, whereas a newcomer will be scored on these
# very votes. Votes cast after the scores keep this much of their correlation with them.
LASTING, _HIGHEST_CORRELATION = 0.85, 0.95
# The spread of a party's scores, where a state has too few of them to tell.
_USUAL_SPREAD = 0.3
# What no bridge can see: a published score's own noise, and returning members drifting together.
_OWN_FLOOR, _SHARED_FLOOR = 0.08, 0.05
# A point further than this many spreads from its party's mean counts as being that far.
_FURTHEST = 2.5
# How alike a member's errors are taken to be in the house and in the senate.
_BETWEEN_CHAMBERS = 0.5
_EVERYONE = 0
_FIT = ["state", "chamber", "year"]
_COLUMNS = {
    "member_release": "str",
    "scores_through": "int32",
    "state": "str",
    "year": "int32",
    "member_id": "str",
    **dict.fromkeys(["signal", "own_sd", "shared_sd"], "float64"),
}


def vote_signals(points: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """A signal for each newcomer and year, for each year through which scores may be known."""
    signals = [pd.DataFrame(columns=list(_COLUMNS)).astype(_COLUMNS)]
    # Sorted, so that sums come out the same to the last digit.
    for release, placed in points.sort_values([*_FIT, "member_id"]).groupby("member_release"):
        sitting = members[members.member_release == release].sort_values(["year", "member_id"])
        sitting = sitting.assign(side=sitting.party.map(SIDES).fillna(_EVERYONE).astype("int8"))
        published = sitting.year[sitting.source == "member_file"]
        if published.empty:
            continue
        last = int(published.max())
        cutoffs = _cutoffs(placed.year.min(), last, sitting.year.max())
        fits = _in_groups(placed.merge(_lasting(placed, last)), sitting).merge(cutoffs)
        by_fit = _cross(fits, _spreads(sitting[sitting.year.isin(cutoffs.scores_through)]))
        voted = sitting[sitting.member_id.isin(by_fit.member_id.unique())]
        due = voted[["state", "year", "member_id", "first_year"]].merge(cutoffs)
        newcomers = due[due.first_year > due.scores_through]
        signals.append(_latest(by_fit, newcomers).assign(member_release=release))
    return pd.concat(signals, ignore_index=True).astype(_COLUMNS)


def _cutoffs(first_votes: int, last_scored: int, last_roster: int) -> pd.DataFrame:
    """Each year through which scores may be known, and the years that are estimated from it."""
    pairs = [
        (through, year)
        for through in range(min(first_votes - POOLED_YEARS, last_scored), last_scored + 1)
        for year in range(through + 1, last_roster + 1)
        if through == last_scored or year <= through + POOLED_YEARS
    ]
    return pd.DataFrame(pairs, columns=["scores_through", "year"], dtype="int32")


def _lasting(points: pd.DataFrame, last_scored: int) -> pd.DataFrame:
    """For each fit, how much of the correlation lasts, by its share of votes after the scores."""
    years = points.groupby(_FIT, as_index=False).votes.sum()
    pooled = years[_FIT].merge(years, on=["state", "chamber"], suffixes=("", "_cast"))
    pooled = pooled[(pooled.year - pooled.year_cast).between(0, POOLED_YEARS - 1)]
    pooled["later"] = pooled.votes * (pooled.year_cast > last_scored)
    sums = pooled.groupby(_FIT)[["later", "votes"]].sum()
    return (1 - (1 - LASTING) * sums.later / sums.votes).rename("lasting").reset_index()


def _in_groups(points: pd.DataFrame, sitting: pd.DataFrame) -> pd.DataFrame:
    """Each point in its party's bridge, and in that of the whole chamber.

    The whole chamber's is for independents, and for Nebraska, whose rosters give no parties.
    """
    facts = sitting.drop_duplicates("member_id")[["member_id", "side", "first_year", "score"]]
    rows = points.merge(facts, on="member_id")
    # Someone beyond the other party's middle has changed party, or is not who the record says.
    medians = rows.groupby([*_FIT, "side"]).point.median().rename("other_median").reset_index()
    rows = rows.merge(medians.assign(side=-medians.side), how="left")
    rows = rows[~((rows.point - rows.other_median) * rows.side < 0)]
    own = rows.side.where(rows.state != NONPARTISAN, _EVERYONE)
    rows = pd.concat(
        [
            # Drift within the parties hardly touches a correlation across them.
            rows.assign(group=_EVERYONE, is_own=own == _EVERYONE, lasting=1.0),
            rows.assign(group=own, is_own=True)[own != _EVERYONE],
        ],
        ignore_index=True,
    )
    rows["bridge"] = rows.groupby([*_FIT, "group"]).ngroup()
    rows = rows[rows.groupby("bridge").is_own.transform("any")]
    by_bridge = rows.groupby("bridge")
    middle = by_bridge.point.transform("mean")
    # A party that votes as one has points that differ by less than their errors.
    rows["point_spread"] = np.fmax(
        by_bridge.point.transform("std"), by_bridge.std_error.transform("median")
    )
    reach = _FURTHEST * np.hypot(rows.point_spread, rows.unpulled_error)
    rows["x"] = rows.unpulled.clip(middle - reach, middle + reach)
    misfit = (1 - _CORRELATION**2) * rows.point_spread**2
    rows["weight"] = misfit / (misfit + rows.unpulled_error**2)
    return rows.drop(columns=["point", "std_error", "unpulled", "unpulled_error", "other_median"])


def _spreads(sitting: pd.DataFrame) -> pd.DataFrame:
    """How far the scores of each state's parties, and of all its members, are spread."""
    scored = sitting.dropna(subset="score").rename(columns={"year": "scores_through"})
    groups = [scored.assign(group=_EVERYONE), scored.assign(group=scored.side)[scored.side != 0]]
    found = (
        pd.concat(groups)
        .groupby(["scores_through", "state", "group"])
        .score.agg(["var", "size"])
        .fillna(0)
    )
    squares = found["var"] * (found["size"] - 1) + _USUAL_SPREAD**2
    return np.sqrt(squares / found["size"]).rename("score_spread").reset_index()


def _cross(fits: pd.DataFrame, spreads: pd.DataFrame) -> pd.DataFrame:
    """The newcomers' signals in each fit, from the scores of those who sat by each cutoff."""
    fits = fits.assign(bridge=fits.groupby(["bridge", "scores_through"]).ngroup())
    is_new = fits.first_year > fits.scores_through
    returning = fits[~is_new & fits.score.notna()]
    lines = _lines(returning.merge(spreads, how="left").fillna({"score_spread": _USUAL_SPREAD}))
    rows = fits[is_new & fits.is_own].merge(lines[lines.slope > 0], on="bridge")
    offset = (rows.x - rows.mean_x) / rows.slope
    sums = pd.DataFrame({"offset": offset * rows.weight, "weight": rows.weight})
    sums = sums.groupby(rows.bridge).transform("sum")
    # An error in the slope grows with the distance from the returning members.
    own = rows.own_misfit / rows.weight + rows.slope_error * rows.score_spread**2
    shared = rows.misfit / rows.members + rows.slope_error * (sums.offset / sums.weight) ** 2
    return rows[["scores_through", "member_id", "chamber", "year"]].assign(
        signal=rows.mean_score + offset,
        own_sd=np.sqrt(own / rows.slope**2 + _OWN_FLOOR**2),
        shared_sd=np.sqrt(shared / rows.slope**2 + _SHARED_FLOOR**2),
    )


def _lines(returning: pd.DataFrame) -> pd.DataFrame:
    """Weighted least squares for each bridge, with the imagined members added to its sums."""
    x, score, weight = returning.x, returning.score, returning.weight
    terms = {"n": 1, "x": x, "s": score, "xx": x**2, "xs": x * score, "ss": score**2}
    sums = pd.DataFrame(terms).mul(weight, axis=0).groupby(returning.bridge).sum()
    facts = returning.groupby("bridge").agg(
        count=("x", "size"),
        mean_weight=("weight", "mean"),
        points=("point_spread", "first"),
        scores=("score_spread", "first"),
        lasting=("lasting", "first"),
    )
    imagined = _IMAGINED * facts.mean_weight
    xx = sums.xx - sums.x**2 / sums.n + imagined * facts.points**2
    xs = (
        sums["xs"]
        - sums.x * sums.s / sums.n
        + imagined * _CORRELATION * facts.points * facts.scores
    )
    ss = sums.ss - sums.s**2 / sums.n + imagined * facts.scores**2
    freedom = facts["count"] + _IMAGINED - 2
    correlation = xs / np.sqrt(xx * ss)
    misfit = xx * (1 - correlation**2) / freedom
    fresh = np.fmax(correlation, (correlation / facts.lasting).clip(upper=_HIGHEST_CORRELATION))
    return pd.DataFrame(
        {
            "members": sums.n,
            "mean_x": sums.x / sums.n,
            "mean_score": sums.s / sums.n,
            "slope": fresh * np.sqrt(xx / ss),
            "misfit": misfit,
            "own_misfit": xx * (1 - fresh**2) / freedom,
            "slope_error": misfit / ss / facts.lasting**2,
            "score_spread": facts.scores,
        }
    ).reset_index()


def _latest(by_fit: pd.DataFrame, newcomers: pd.DataFrame) -> pd.DataFrame:
    """For each year that a newcomer sits, their latest signal from each chamber, combined."""
    key = ["scores_through", "member_id", "state", "year"]
    rows = newcomers[key].drop_duplicates().merge(by_fit, on=key[:2], suffixes=("", "_of_fit"))
    rows = rows[rows.year_of_fit <= rows.year].sort_values("year_of_fit", kind="stable")
    rows = rows.drop_duplicates([*key, "chamber"], keep="last")
    precision = 1 / (rows.own_sd**2 + rows.shared_sd**2)
    by = [rows[name] for name in key]
    share = precision / precision.groupby(by).transform("sum")
    parts = rows[["signal", "own_sd", "shared_sd"]].mul(share, axis=0)
    sums, squares = parts.groupby(by).sum(), (parts**2).groupby(by).sum()
    errors = np.sqrt(_BETWEEN_CHAMBERS * sums**2 + (1 - _BETWEEN_CHAMBERS) * squares)
    return errors.assign(signal=sums.signal).reset_index()
