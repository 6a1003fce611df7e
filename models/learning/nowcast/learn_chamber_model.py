from polarization.nowcast.chamber_model import walk_releases
from polarization.warehouse.fit_cache import fit_once


def model(dbt, session):
    cases, features = dbt.ref("int_nowcast_cases"), dbt.ref("int_nowcast_features")
    return fit_once(dbt.this, walk_releases, cases, features)
