from polarization.nowcast.comparisons import compare_models


def model(dbt, session):
    settings = dbt.ref("int_nowcast_settings").df()
    return compare_models(dbt.ref("int_nowcast_paired_errors").df(), int(settings.random_seed[0]))
