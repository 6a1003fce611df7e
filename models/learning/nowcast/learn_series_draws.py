from polarization.nowcast.series_draws import draw_series


def model(dbt, session):
    settings, correlations = dbt.ref("int_nowcast_settings"), dbt.ref("int_error_correlations")
    series = dbt.ref("int_series_without_members").filter("is_drawn").df()
    return draw_series(series, correlations.df(), int(settings.df().random_seed[0]))
