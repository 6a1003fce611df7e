from polarization.study.inference import ols_coefficients


def model(dbt, session):
    rows, values = dbt.ref("int_study_rows").df(), dbt.ref("int_model_features").df()
    settings = dbt.ref("int_settings").select("feature_set, min_correlation, random_seed").df()
    return ols_coefficients(rows, values, settings)
