from polarization.nowcast.comparisons import compare_models
from polarization.skipping.fits import fit_once


def model(dbt, session):
    dbt.config(materialized="kept_table")
    settings, pairs = dbt.ref("int_nowcast_settings").df(), dbt.ref("int_nowcast_paired_errors")
    return fit_once(compare_models, pairs, int(settings.random_seed[0]))
