"""Draw who leaves and who comes, where no roster says or where newer seat counts overrule it."""

from collections.abc import Callable

import numpy as np

from polarization.common.arrays import Floats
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
    order = rng.random((draws, size)).argsort()
    scores = np.take_along_axis(lineup.scores, order, axis=1)
    side = np.take_along_axis(np.broadcast_to(lineup.side, order.shape), order, axis=1)
    side[np.isnan(scores)] = _EMPTY

    held = np.array([(side == at).sum(axis=1) for at in _SIDES])
    swing = np.round(swing_sd * (held[0] + held[2]) * rng.normal(size=draws))
    # A swing never takes a party's last seat, which would leave the chamber with no gap.
    swing = np.clip(swing, -np.maximum(held[0] - 1, 0), np.maximum(held[2] - 1, 0))
    wanted = np.where(np.isnan(seats)[:, None], held + np.outer([1, 0, -1], swing), seats[:, None])

    side[rng.random(side.shape) < turnover] = _EMPTY
    for at, count in zip(_SIDES, wanted, strict=True):
        side[(side == at) & ((side == at).cumsum(axis=1) > count[:, None])] = _EMPTY
    more = [(0, 0), (0, max(int(wanted.sum(axis=0).max()) - size, 0))]
    scores, side = np.pad(scores, more), np.pad(side, more, constant_values=_EMPTY)
    stayed = (side != _EMPTY).sum() / wanted.sum()

    for at, count in zip(_SIDES, wanted, strict=True):
        lacking = count - (side == at).sum(axis=1)
        if lacking.any():
            is_taken = (side == _EMPTY) & ((side == _EMPTY).cumsum(axis=1) <= lacking[:, None])
            arrivals = newcomers(at, int(lacking.max()))
            scores[is_taken] = arrivals[np.arange(arrivals.shape[1]) < lacking[:, None]]
            side[is_taken] = at
    return Lineup(np.where(side == _EMPTY, np.nan, scores), side, stayed * lineup.share_named)
