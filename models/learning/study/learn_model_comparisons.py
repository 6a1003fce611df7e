import numpy as np

from polarization.common.resampling import compare_errors


def model(dbt, session):
    settings = dbt.ref("int_settings").select("random_seed").df()
    seed = int(settings.random_seed[0])
    return compare_errors(dbt.ref("int_paired_errors").df(), np.subtract, seed)
