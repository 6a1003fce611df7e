from polarization.nowcast.chamber_model import estimate_present
from polarization.skipping.fits import fit_once


def model(dbt, session):
    dbt.config(materialized="kept_table")
    key = "release, measure, state, chamber, origin_year, year"
    estimates = dbt.ref("learn_chamber_model").select(f"{key}, predicted")
    past = dbt.ref("int_nowcast_cases").filter("known_in is not null").join(estimates, key)
    cases, features = dbt.ref("int_present_cases"), dbt.ref("int_nowcast_features")
    own = past.join(cases.select("release").distinct().set_alias("extended"), "release")
    return fit_once(estimate_present, cases, own, features)
