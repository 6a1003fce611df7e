import numpy as np

from polarization.common.resampling import compare_errors
from polarization.warehouse.fit_cache import fit_once


def model(dbt, session):
    settings = dbt.ref("int_settings").select("random_seed").df()
    seed = int(settings.random_seed[0])
    return fit_once(dbt.this, compare_errors, dbt.ref("int_paired_errors"), np.subtract, seed)
