from polarization.people.identity import identify
from polarization.warehouse.fit_cache import fit_once


def model(dbt, session):
    return fit_once(
        dbt.this,
        identify,
        dbt.ref("int_linkable_members"),
        dbt.ref("int_roster_members"),
        dbt.ref("stg_link_overrules"),
    )
