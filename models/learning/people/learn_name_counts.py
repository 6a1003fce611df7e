from polarization.people.identity import count_names
from polarization.warehouse.fit_cache import fit_once


def model(dbt, session):
    return fit_once(dbt.this, count_names, dbt.ref("int_named_people"))
