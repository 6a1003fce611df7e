from polarization.bundle import bundle
from polarization.study.validation import validate


def model(dbt, session):
    rows, values = dbt.ref("int_study_rows").df(), dbt.ref("int_model_features").df()
    return bundle(validate(rows, values, dbt.ref("int_settings").df()))
