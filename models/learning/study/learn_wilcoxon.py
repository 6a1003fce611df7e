from polarization.skipping.fits import fit_once
from polarization.study.inference import wilcoxon_tests


def model(dbt, session):
    dbt.config(materialized="kept_table")
    return fit_once(wilcoxon_tests, dbt.ref("int_validation_predictions"))
