from polarization.votes.chamber_votes import place_members


def model(dbt, session):
    return place_members(
        dbt.ref("int_roll_calls").to_arrow_table(),
        dbt.ref("learn_voter_links").df(),
        dbt.ref("int_voting_chambers").df(),
    )
