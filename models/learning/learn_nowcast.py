from polarization.nowcast.walk import walk_releases


def model(dbt, session):
    settings = dbt.ref("int_nowcast_settings").df()
    seed = int(settings.random_seed[0])
    return walk_releases(dbt.ref("int_nowcast_cases").df(), seed)
