import numpy as np

from polarization.common.resampling import compare_errors
from polarization.skipping.fits import fit_once


def model(dbt, session):
    dbt.config(materialized="kept_table")
    settings = dbt.ref("int_settings").select("random_seed").df()
    seed = int(settings.random_seed[0])
    return fit_once(compare_errors, dbt.ref("int_paired_errors"), np.subtract, seed)
