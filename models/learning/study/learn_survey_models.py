from polarization.skipping.fits import fit_once
from polarization.study.validation import validate


def model(dbt, session):
    dbt.config(materialized="kept_table")
    rows, values = dbt.ref("int_study_rows"), dbt.ref("int_model_features")
    settings = dbt.ref("int_settings").select(
        "feature_set, min_correlation, random_seed, repeated_splits"
    )
    return fit_once(validate, rows, values, settings)
