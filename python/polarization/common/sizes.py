"""Every size in the model that is not learnt during a build.

A size is either *measured*, on the data that its comment names, or *judged*. None is tuned to a
score. The few that SQL needs are in `macros/sizes.sql`.
"""

# The guess at a newcomer.

# Judged: an outcome's weight halves in this many years. The chamber model uses it too.
HALF_LIFE = 4
# Judged: the ridge penalties. Each newcomer is a case at up to eight cutoffs, so theirs is larger.
NEWCOMER_PENALTY, CHAMBER_PENALTY = 2000, 300
# Judged: the fewest past outcomes that each regression learns from.
FEWEST_NEWCOMERS, FEWEST_CHAMBER_CASES = 200, 50
# Judged: a party's newcomers of one term show a shared error once they are this many.
FEWEST_IN_COHORT = 4
# Judged: an input starts late if under this share of the training rows have it.
LEAST_SHARE_KNOWN = 0.25

# Ideal points.

# Judged: the priors' spreads, on a line where the members' own spread is 1.
ROLL_CALL_SD, WITHIN_PARTY_SD = 2.0, 0.4
# Judged: a fit pools this many years, which is as far as an estimate runs past published scores.
POOLED_YEARS = 8
# Judged: the other party stays together when nine in ten of it do, which is a mean vote of 0.8.
STAYS_TOGETHER = 0.8
# Judged: a party's wing is known from this many votes, and its defectors must stand this many
# standard errors further out than the rest.
FEWEST_OUTWARD_VOTES, WING_STANDARD_ERRORS = 5, 2.5
# Judged: nobody is ranked on fewer votes that divided their party, or in a smaller party.
FEWEST_DIVIDING_VOTES, FEWEST_IN_PARTY = 20, 3
# Judged: the share of the differences between a party's members that must be more than error,
# before anyone is ranked in it. It is the usual floor for a scale that compares individuals.
LEAST_RELIABILITY = 0.7

# From ideal points to the published scale.

# Judged: the prior on a line's slope is this many imagined members, whose points and scores
# correlate so.
IMAGINED_MEMBERS, PRIOR_CORRELATION = 6, 0.75
# Judged: old scores can agree little with new votes, yet the publishers will score a newcomer on
# those very votes. So a poorer fit than this widens the error that the newcomers share, and
# leaves their order standing.
LEAST_CORRELATION = 0.75
# Judged: the publishers' solver is not ours, and may move and spread newcomers by this much.
SOLVERS_DIFFER = 0.05
# Judged: votes must remove this share of the guess's variance to give someone a score.
LEAST_VARIANCE_REMOVED = 1 / 3

# Agreeing with the published figures.

# Judged: the publishers may list one member otherwise than we do, and they round.
ONE_MEMBER, ROUNDING = 0.3, 0.003
# Judged: a median does not follow the scores in a straight line, so we agree in several steps.
AGREEMENT_STEPS = 3

# The next release.

# Measured, with five states' votes up to 2022: how far a member's later votes stand from their
# published score, and how far our score from some votes stands from the publishers' score from the
# same ones. `voted_score_errors` measures both again in each build.
DRIFT, MISFIT = 0.25, 0.16
# Judged: what running the method again does to a score with no new vote behind it.
RERUN = 0.05

# Who sits.

# Measured, in 2020: a roster shows one day, and the publishers list all who sat in the year. A
# party's two counts differ about as much as if each member had this chance of being left out.
UNLISTED = 0.03
# Judged: a roster is used only if this share of its members has a score or a guess.
LEAST_PLACED = 0.9
