"""Are the signals' stated errors honest? Each is set against the newcomer's published score.

The third case is today's: scores that end before the votes begin. It is staged in the states with
early votes, by putting returning members' ideal points of 2014 or 2016 in place of their scores
and keeping only later votes. The last two make no allowance for those members' drift.
"""

import numpy as np
import pandas as pd
import pyarrow as pa

from measuring import real, report
from polarization.votes import bridge
from polarization.votes.chamber_votes import place_members

NEWEST = "qualify member_release = max(member_release) over ()"
members = real(f"from intermediate.int_sitting_members {NEWEST}")
signals = real(f"from learning.learn_vote_signals {NEWEST}")
points = real(f"from learning.learn_ideal_points {NEWEST}")
people = members.drop_duplicates("member_id")[["member_id", "party", "score"]].dropna()
last_scored = members.year[members.source == "member_file"].max()
early = f"year <= {last_scored}"
roll_calls = pa.table(real(f"from intermediate.int_roll_calls where {early}"))
links = real(f"from learning.learn_voter_links where {early} {NEWEST}")
chambers = real(f"from intermediate.int_voting_chambers where {early}")


def graded(case, signals):
    rows = signals.merge(people)
    z = (rows.signal - rows.score) / np.hypot(rows.own_sd, rows.shared_sd)
    return {
        "case": case,
        "states": rows.state.nunique(),
        "members": rows.member_id.nunique(),
        "error over stated error": round(np.sqrt(np.mean(z**2)), 2),
        "within 80% bounds": f"{np.mean(z.abs() < 1.2816):.0%}",
    }


def staged(through):
    then = points[points.year == through].sort_values("std_error").drop_duplicates("member_id")
    then = then.merge(people).set_index("member_id")
    party = then.groupby(["state", "chamber", "party"])
    place = (then.point - party.point.transform("mean")) / party.point.transform("std")
    scores = party.score.transform("mean") + place * party.score.transform("std")
    known = members[members.year <= last_scored].assign(
        score=lambda rows: rows.member_id.map(scores),
        source=lambda rows: np.where(rows.year <= through, "member_file", "roster"),
    )
    later = place_members(roll_calls, links, chambers[chambers.year > through])
    found = bridge.vote_signals(later, known)
    return found[(found.scores_through == through) & (found.year <= through + 4)]


has_early_votes = signals.state.isin(points.state[points.year < last_scored])
is_rolling = (signals.scores_through >= 2010) & (signals.year - signals.scores_through <= 4)
rows = [
    graded(
        "the same votes",
        signals[is_rolling & (signals.year <= last_scored) & has_early_votes],
    ),
    graded("earlier votes", signals[~has_early_votes]),
    graded("an old bridge", pd.concat(map(staged, (2014, 2016)))),
]
bridge.LASTING = 1.0
rows += [
    graded("an old bridge, no allowance for drift", pd.concat(map(staged, (2014, 2016)))),
    graded(
        "earlier votes, no allowance for drift",
        bridge.vote_signals(points[points.state.isin(signals.state[~has_early_votes])], members),
    ),
]
report("vote_signals", rows)
