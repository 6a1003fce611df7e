from polarization.nowcast.comparisons import compare_models
from polarization.warehouse.fit_cache import fit_once


def model(dbt, session):
    settings, pairs = dbt.ref("int_nowcast_settings").df(), dbt.ref("int_nowcast_paired_errors")
    return fit_once(dbt.this, compare_models, pairs, int(settings.random_seed[0]))
