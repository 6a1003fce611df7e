from polarization.study.flagging import flag_and_select


def model(dbt, session):
    settings = dbt.ref("int_settings").select("flag_tolerance, min_correlation").df()
    correlations = dbt.ref("int_correlations").df()
    return flag_and_select(correlations, settings.flag_tolerance[0], settings.min_correlation[0])
