"""Put a change into words that claim no more than its range allows.

Bounds are judged as they are printed, so that "0.00 to 0.12" includes zero.
"""

import math
from collections.abc import Mapping

from polarization.report.rows import Change
from polarization.report.words import PARTIES, fixed, in_range, rounded, signed


def _side(*values: float | None) -> int:
    """1 if all are above zero, -1 if all are below, and 0 otherwise."""
    shown = [0 if value is None or math.isnan(value) else rounded(value) for value in values]
    return 1 if min(shown) > 0 else -1 if max(shown) < 0 else 0


def way_of(change: float, lower_80: float | None, upper_80: float | None) -> int:
    """1 for a rise and -1 for a fall, or 0 where the 80% range includes zero."""
    return _side(change) if lower_80 is None else _side(change, lower_80, upper_80)


def direction(change: Change) -> int:
    return way_of(change.change, change.lower_80, change.upper_80)


def _hedge(change: Change) -> str:
    is_sure = change.lower_80 is None or _side(change.lower_95, change.upper_95)
    return "" if is_sure else "probably "


def _toward(change: Change, way: int) -> tuple[float, float]:
    """The least and the most that the 80% range allows, counted in this direction."""
    bounds = change.lower_80, change.upper_80
    least, most = sorted(way * (change.change if bound is None else bound) for bound in bounds)
    return least, most


def widening(change: Change, will_have: str = "") -> str:
    """What a gap or a distance did, to follow its name."""
    if way := direction(change):
        return (
            f"{will_have}{_hedge(change)}{'widened' if way > 0 else 'narrowed'} by "
            f"{'' if change.lower_80 is None else 'an estimated '}{fixed(abs(change.change))} "
            f"points{in_range(*_toward(change, way))}"
        )
    if change.lower_80 is None:
        return "did not change"
    return (
        f"{'shows' if will_have else 'showed'} no clear change: our estimate is "
        f"{signed(change.change)} points{in_range(change.lower_80, change.upper_80, signed)}"
    )


def shift(size: float) -> str:
    way = _side(size)
    return f"{fixed(abs(size))} points to the {'right' if way > 0 else 'left'}" if way else "little"


def party_moves(moves: Mapping[str, Change], gap: Change | None, will_have: str = "") -> str:
    """Both parties' moves, the larger first, and which accounts for a clear change in the `gap`.

    One does so only where the 80% ranges of what each added to the change do not overlap.
    """
    first, second = sorted(moves, key=lambda party: -abs(moves[party].change))
    is_estimate = any(move.lower_80 is not None for move in moves.values())
    text = (
        f"{'We estimate that the' if is_estimate else 'The'} median {PARTIES[first]} {will_have}"
        f"moved {shift(moves[first].change)}, and the median {PARTIES[second]} "
        f"{'' if _side(moves[second].change) else 'moved '}{shift(moves[second].change)}."
    )
    if gap and (way := direction(gap)):
        added = {p: _toward(move, way if p == "republican" else -way) for p, move in moves.items()}
        if rounded(added[first][0]) > rounded(added[second][1]):
            return f"{text} The {PARTIES[first]}s account for most of the change."
        if is_estimate:
            return f"{text} We cannot tell which party accounts for more of the change."
    if is_estimate and not any(map(direction, moves.values())):
        return f"{text} Neither move is certain."
    return text
