from polarization.nowcast.rankings import rank_chambers


def model(dbt, session):
    settings = dbt.ref("int_nowcast_settings").df()
    seed = int(settings.random_seed[0])
    series, backtest = dbt.ref("chamber_polarization").df(), dbt.ref("nowcast_backtest").df()
    return rank_chambers(series, backtest, seed)
