from polarization.nowcast.newcomers import guess_newcomers
from polarization.warehouse.fit_cache import fit_once


def model(dbt, session):
    return fit_once(dbt.this, guess_newcomers, dbt.ref("int_entrant_cases"))
