from polarization.votes.chamber_votes import place_members
from polarization.warehouse.fit_cache import AsArrow, fit_by_state


def model(dbt, session):
    return fit_by_state(
        dbt.this,
        place_members,
        dbt.ref("int_roll_calls"),
        AsArrow(dbt.ref("int_roll_calls")),
        dbt.ref("learn_voter_links"),
        dbt.ref("int_voting_chambers"),
    )
