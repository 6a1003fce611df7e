from polarization.nowcast.chamber_model import estimate_past
from polarization.skipping.fits import fit_once


def model(dbt, session):
    dbt.config(materialized="kept_table")
    cases, features = dbt.ref("int_nowcast_cases"), dbt.ref("int_nowcast_features")
    return fit_once(estimate_past, cases, features)
