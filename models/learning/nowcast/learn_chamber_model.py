from polarization.nowcast.chamber_model import walk_releases


def model(dbt, session):
    return walk_releases(dbt.ref("int_nowcast_cases").df(), dbt.ref("int_nowcast_features").df())
