from polarization.nowcast.series_draws import draw_series
from polarization.skipping.fits import fit_once


def model(dbt, session):
    dbt.config(materialized="kept_table")
    settings, correlations = dbt.ref("int_nowcast_settings"), dbt.ref("int_error_correlations")
    series = dbt.ref("int_series_without_members").filter("is_drawn")
    return fit_once(draw_series, series, correlations, int(settings.df().random_seed[0]))
