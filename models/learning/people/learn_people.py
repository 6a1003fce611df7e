from polarization.people.identity import identify
from polarization.warehouse.bundle import bundle


def model(dbt, session):
    return bundle(
        identify(
            dbt.ref("int_linkable_members").df(),
            dbt.ref("int_roster_members").df(),
            dbt.ref("stg_link_overrules").df(),
        )
    )
