from polarization.skipping.fits import fit_once
from polarization.study.scoring import score


def model(dbt, session):
    dbt.config(materialized="kept_table")
    return fit_once(score, dbt.ref("int_fitted_models"), dbt.ref("int_model_features"))
