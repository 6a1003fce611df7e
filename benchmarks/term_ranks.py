"""Check the ranges of `legislator_voting` by ranking each half of a term's roll calls apart.

Two halves each have an error, so one's rank should lie within the other's range, made wider by the
root of two, 80% of the time. The baseline is a range as wide, placed with no look at the votes.
"""

import numpy as np
import pandas as pd
import pyarrow as pa

from measuring import real, report
from polarization.common import sizes
from polarization.votes import term_ranks


def splits(term, rng):
    days = np.unique(term.days, return_inverse=True)[1]
    yield "roll calls at random", rng.random(len(days)) < 0.5
    yield "days at random", (rng.random(days.max(initial=0) + 1) < 0.5)[days]
    yield "earlier and later", term.days <= np.median(term.days)


def compare(term, is_first, rng):
    halves = term.only(is_first), term.only(~is_first)
    counts = np.minimum(*(half.dividing_votes() for half in halves))
    if not (enough := counts >= sizes.FEWEST_DIVIDING_VOTES).any():
        return
    (point, error), (other, other_error) = (half.places() for half in halves)
    for side in (-1, 1):
        if (size := (own := enough & (term.sides == side)).sum()) >= sizes.FEWEST_IN_PARTY:
            _, lower, upper = term_ranks.ranks(point[own], 2**0.5 * error[own], rng)
            _, stated_lower, stated_upper = term_ranks.ranks(point[own], error[own], rng)
            rank = term_ranks.ranks(other[own], other_error[own], rng)[0]
            yield pd.DataFrame(
                {
                    "within the widened range": (lower <= rank) & (rank <= upper),
                    "within the range as stated": (stated_lower <= rank) & (rank <= stated_upper),
                    "by chance, widened": (upper - lower + 1) / size,
                }
            )


roll_calls = pa.table(real("from intermediate.int_member_votes where is_telling"))
roll_calls = roll_calls.set_column(
    roll_calls.column_names.index("voted_on"), "voted_on", roll_calls["voted_on"].cast(pa.date32())
)
rng = np.random.default_rng(0)
rows = pd.concat(
    members.assign(halves=name)
    for _, term in term_ranks.terms(roll_calls, real("from intermediate.int_voting_members"))
    for name, is_first in splits(term, rng)
    for members in compare(term, is_first, rng)
).groupby("halves", sort=False)
shares = rows.mean().map("{:.0%}".format)
report("term_ranks", rows.size().to_frame("ranks").join(shares).reset_index().to_dict("records"))
