from polarization.people.voters import link_voters


def model(dbt, session):
    members = dbt.ref("int_sitting_members").project(
        "member_release, state, year, chamber, member_id, person_id, name, party, district, "
        "openstates_id"
    )
    named = members.join(dbt.ref("int_person_names"), "member_release, person_id", how="left")
    return link_voters(dbt.ref("int_voters").df(), named.to_arrow_table().to_pandas())
