from polarization.people.identity import count_names
from polarization.skipping.fits import fit_once


def model(dbt, session):
    dbt.config(materialized="kept_table")
    return fit_once(count_names, dbt.ref("int_named_people"))
