from polarization.votes.chamber_votes import place_members
from polarization.warehouse.fit_cache import AsArrow, fit_by_state


def model(dbt, session):
    votes = dbt.ref("int_member_votes").filter("is_telling")
    return fit_by_state(
        dbt.this,
        place_members,
        votes,
        AsArrow(votes),
        dbt.ref("int_linked_voters"),
        dbt.ref("int_voting_chambers"),
    )
