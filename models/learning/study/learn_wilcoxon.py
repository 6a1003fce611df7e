from polarization.study.inference import wilcoxon_tests


def model(dbt, session):
    return wilcoxon_tests(dbt.ref("int_validation_predictions").df())
