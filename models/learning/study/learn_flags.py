from polarization.skipping.fits import fit_once
from polarization.study.flagging import flag_and_select


def model(dbt, session):
    dbt.config(materialized="kept_table")
    settings = dbt.ref("int_settings").select("flag_tolerance, min_correlation")
    [(tolerance, least)] = settings.fetchall()
    return fit_once(flag_and_select, dbt.ref("int_correlations"), tolerance, least)
