from polarization.nowcast.newcomers import fit_guesses
from polarization.skipping.fits import fit_once


def model(dbt, session):
    dbt.config(materialized="kept_table")
    cases = dbt.ref("int_entrant_cases")
    cutoffs = cases.select("member_release, scores_through").distinct()
    # No fit reads a later entrant, so a new roster leaves the kept result standing.
    last = cutoffs.aggregate("member_release, max(scores_through) as last_cutoff")
    outcomes = cases.join(last.set_alias("ends"), "member_release").filter(
        "actual is not null and side != 0 and entry_year <= last_cutoff"
    )
    return fit_once(fit_guesses, outcomes, cutoffs)
