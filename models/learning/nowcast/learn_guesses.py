from polarization.nowcast.newcomers import guess_newcomers
from polarization.skipping.fits import fit_by_state


def model(dbt, session):
    dbt.config(materialized="kept_table")
    cases, fits = dbt.ref("int_entrant_cases"), dbt.ref("learn_guess_models")
    return fit_by_state(guess_newcomers, cases, cases, fits)
