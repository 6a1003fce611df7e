from polarization.nowcast.newcomers import guess_newcomers
from polarization.warehouse.fit_cache import fit_once


def model(dbt, session):
    cases, fits = dbt.ref("int_entrant_cases"), dbt.ref("learn_guess_models")
    return fit_once(dbt.this, guess_newcomers, cases, fits)
