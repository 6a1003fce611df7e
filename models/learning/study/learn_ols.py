from polarization.study.inference import ols_coefficients
from polarization.warehouse.fit_cache import fit_once


def model(dbt, session):
    rows, values = dbt.ref("int_study_rows"), dbt.ref("int_model_features")
    settings = dbt.ref("int_settings").select("feature_set, min_correlation, random_seed")
    return fit_once(dbt.this, ols_coefficients, rows, values, settings)
