"""Find the roll calls on which a party's outer wing joins the other party against its own middle.

One line cannot hold such a vote: it would take the wing for moderates. The wing is known without
any line, as those who break with their party when the other party stays with it.
"""

import numpy as np
from numpy.typing import NDArray

from polarization.common import sizes
from polarization.common.arrays import Flags, Integers


def ends_against_middle(votes: NDArray[np.number], sides: Integers) -> Flags:
    """For each roll call, whether either party's defectors came from its outer wing."""
    found = np.zeros(votes.shape[1], bool)
    for side in (-1, 1):
        own, other = (votes[sides == each].astype(np.float32) for each in (side, -side))
        if len(own) >= sizes.FEWEST_IN_PARTY and len(other):
            found |= _led_by_the_wing(own, other.sum(0) / np.abs(other).sum(0).clip(1))
    return found


def _led_by_the_wing(own: NDArray[np.float32], other_mean: NDArray[np.float32]) -> Flags:
    present = np.abs(own)
    count = present.sum(0).clip(1)
    own_mean = own.sum(0) / count
    majority = np.sign(own_mean)
    departures = (own - own_mean) * present
    is_outward = (other_mean * majority >= sizes.STAYS_TOGETHER) & (
        np.abs(own_mean) < other_mean * majority
    )
    if is_outward.sum() < sizes.FEWEST_OUTWARD_VOTES:
        return np.zeros_like(is_outward)
    # The count is padded, so that a member who saw few of these votes is near the party's middle.
    wing = -(departures @ (majority * is_outward)) / (
        present @ is_outward + sizes.FEWEST_OUTWARD_VOTES
    )
    variance = (wing**2 @ present / count - (wing @ present / count) ** 2).clip(0)
    toward_other = wing @ departures * np.sign(other_mean - own_mean)
    by_chance = np.sqrt((departures**2).sum(0) * variance)
    return ~is_outward & (toward_other > sizes.WING_STANDARD_ERRORS * by_chance + 1e-6)
