from polarization.votes.chamber_votes import place_members
from polarization.warehouse.fit_cache import fit_by_state


def model(dbt, session):
    return fit_by_state(
        dbt.this,
        place_members,
        dbt.ref("int_roll_calls").to_arrow_table(),
        dbt.ref("learn_voter_links").df(),
        dbt.ref("int_voting_chambers").df(),
    )
