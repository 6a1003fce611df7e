from polarization.people.voters import link_voters
from polarization.warehouse.fit_cache import fit_once


def model(dbt, session):
    members = dbt.ref("int_sitting_members").project(
        "member_release, state, year, chamber, member_id, person_id, name, party, district, "
        "openstates_id"
    )
    named = members.join(dbt.ref("int_person_names"), "member_release, person_id", how="left")
    voters = dbt.ref("int_voters").df()
    return fit_once(dbt.this, link_voters, voters, named.to_arrow_table().to_pandas())
