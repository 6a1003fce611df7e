"""Our solver against R's `pscl::ideal` at its defaults, on ten real chambers: speed and agreement.

The ten are the chamber-years nearest to the median number of votes, at most one from each state.
An argument takes only the first few. R and pscl come from Debian's `r-cran-pscl` or conda-forge.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from threadpoolctl import threadpool_limits

from measuring import real, report
from polarization.votes.chamber_votes import Voters
from polarization.votes.ideal_points import Ballots, fit

IDEAL = """
votes <- as.matrix(read.csv(commandArgs(TRUE)[1], header = FALSE))
calls <- pscl::rollcall(votes, yea = 1, nay = -1, missing = 0)
set.seed(0)
seconds <- system.time(invisible(capture.output(fitted <- pscl::ideal(calls))))[["elapsed"]]
cat(seconds, fitted$xbar)
"""
CHAMBERS = """
with sizes as (
    select state, year, chamber, sum(len(yeas) + len(nays)) as votes
    from (from intermediate.int_roll_calls where is_telling)
    semi join (from vote_coverage where is_used) using (state, year, chamber)
    group by all
),
ranked as (select *, abs(votes - median(votes) over ()) as distance from sizes)
select state, year, chamber from ranked
qualify row_number() over (partition by state order by distance, year, chamber) = 1
order by distance, state
"""


def chamber_votes(state, year, chamber):
    where = f"where state = '{state}' and year = {year} and chamber = '{chamber}'"
    where += " and member_release = (select member_release from intermediate.int_shown_release)"
    calls = real(f"from intermediate.int_member_votes {where} and is_telling order by roll_call_id")
    voters = Voters.of(real(f"from intermediate.int_linked_voters {where}"))
    members, votes = voters.matrix(year, pa.table(calls[["yeas", "nays"]]))
    return votes, voters.sides[members]


def ours(votes, sides):
    """The median of five runs, each from nothing."""
    seconds = []
    for _ in range(5):
        started = time.perf_counter()
        points = fit([Ballots(np.arange(len(votes)), votes)], sides)
        seconds.append(time.perf_counter() - started)
    return np.median(seconds), points.point


def theirs(votes):
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(path := Path(folder) / "votes.csv", votes, "%d", ",")
        output = subprocess.check_output(["Rscript", "-e", IDEAL, path], text=True)
    seconds, *points = map(float, output.split())
    return seconds, np.array(points)


def compare(state, year, chamber):
    votes, sides = chamber_votes(state, year, chamber)
    with threadpool_limits(1):
        our_seconds, our_points = ours(votes, sides)
    their_seconds, their_points = theirs(votes)
    # Which end of pscl's line is the right one is a matter of chance.
    their_points *= np.sign(np.corrcoef(our_points, their_points)[0, 1])

    def correlation(among):
        return np.corrcoef(our_points[among], their_points[among])[0, 1] if sum(among) > 2 else None

    return {
        "chamber": f"{state} {chamber} {year}",
        "members by roll calls": "{} by {}".format(*votes.shape),
        "ours, ms": our_seconds * 1000,
        "pscl, s": their_seconds,
        "times as fast": their_seconds / our_seconds,
        "correlation": correlation(np.isfinite(our_points)),
        "among Democrats": correlation(sides < 0),
        "among Republicans": correlation(sides > 0),
    }


if not shutil.which("Rscript"):
    raise SystemExit("This benchmark needs R and pscl: install Debian's r-cran-pscl or r-pscl.")
count = int(sys.argv[1]) if sys.argv[1:] else 10
table = pd.DataFrame(compare(*key) for key in real(CHAMBERS).head(count).to_numpy())
table.loc[len(table)] = {"chamber": "median", **table.median(numeric_only=True)}
table = table.round(3).round({"ours, ms": 1, "pscl, s": 1, "times as fast": 0})
report("ideal_points", table.astype({"times as fast": int}).to_dict("records"))
