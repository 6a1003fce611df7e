from polarization.study.scoring import score


def model(dbt, session):
    return score(dbt.ref("int_fitted_models").df(), dbt.ref("int_model_features").df())
