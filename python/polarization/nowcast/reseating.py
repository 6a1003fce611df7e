"""Draw who leaves and who comes, where no roster says or where newer seat counts overrule it."""

from collections.abc import Callable

import numpy as np

from polarization.common.arrays import Flags, Floats, Integers
from polarization.nowcast.measures import Lineup

_SIDES, _EMPTY = (-1, 0, 1), 2


def reseat(
    lineup: Lineup,
    seats: Floats,
    turnover: float,
    swing_sd: float,
    newcomers: Callable[[int, int], Floats],
    rng: np.random.Generator,
) -> Lineup:
    """Let each member leave with the chance `turnover`, then add or drop members to match `seats`.

    `seats` counts Democrats, others and Republicans. Where it is NaN a party keeps its count, but
    for a swing between the two. `newcomers(side, count)` gives scores [draw, count].
    """
    draws, size = lineup.scores.shape
    # Shuffled, so that those who must go to match the seats are chosen at random.
    order = rng.random((draws, size)).argsort() + size * np.arange(draws)[:, None]
    scores = lineup.scores.take(order)
    side = np.broadcast_to(lineup.side, order.shape).astype(np.int8).take(order)
    side[np.isnan(scores)] = _EMPTY

    held = np.array([_count(side == at) for at in _SIDES])
    swing = np.round(swing_sd * (held[0] + held[2]) * rng.normal(size=draws))
    # A swing never takes a party's last seat, which would leave the chamber with no gap.
    swing = np.clip(swing, -np.maximum(held[0] - 1, 0), np.maximum(held[2] - 1, 0))
    wanted = np.where(np.isnan(seats)[:, None], held + np.outer([1, 0, -1], swing), seats[:, None])

    side[rng.random(side.shape) < turnover] = _EMPTY
    for at, count in zip(_SIDES, wanted, strict=True):
        if (_count(is_own := side == at) > count).any():
            side[is_own & ~_first(is_own, count)] = _EMPTY
    if (more := int(wanted.sum(axis=0).max()) - size) > 0:
        scores = np.hstack([scores, np.zeros((draws, more))])
        side = np.hstack([side, np.full((draws, more), _EMPTY, np.int8)])
    stayed = np.count_nonzero(side != _EMPTY) / wanted.sum()

    for at, count in zip(_SIDES, wanted, strict=True):
        lacking = count - _count(side == at)
        if lacking.any():
            is_taken = _first(side == _EMPTY, lacking)
            arrivals = newcomers(at, int(lacking.max()))
            scores[is_taken] = arrivals[np.arange(arrivals.shape[1]) < lacking[:, None]]
            side[is_taken] = at
    scores[side == _EMPTY] = np.nan
    return Lineup(scores, side, stayed * lineup.share_named)


def _count(flags: Flags) -> Integers:
    return flags.sum(axis=1, dtype=np.int16).astype(int)


def _first(flags: Flags, count: Floats) -> Flags:
    """Of each draw's flags, only the first `count`."""
    return flags & (flags.cumsum(axis=1, dtype=np.int16) <= count.astype(np.int16)[:, None])
