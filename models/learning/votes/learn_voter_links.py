from polarization.people.voters import link_voters


def model(dbt, session):
    members = dbt.ref("int_sitting_members").project(
        "member_release, state, year, chamber, member_id, person_id, name, party, openstates_id"
    )
    return link_voters(dbt.ref("int_voters").df(), members.to_arrow_table().to_pandas())
