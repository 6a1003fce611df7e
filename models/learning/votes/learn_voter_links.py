from polarization.people.voters import link_voters
from polarization.skipping.fits import fit_by_state


def model(dbt, session):
    dbt.config(materialized="kept_table")
    members = dbt.ref("int_sitting_members").project(
        "member_release, state, year, chamber, member_id, person_id, name, party, district, "
        "openstates_id"
    )
    named = members.join(dbt.ref("int_person_names"), "member_release, person_id", how="left")
    voters = dbt.ref("int_voters")
    # Voters are looked for among the members of the year before too.
    [(first_year,)] = voters.min("year").fetchall()
    recent = named.filter(f"year >= {(first_year or 0) - 1}")
    return fit_by_state(link_voters, voters, voters, recent)
