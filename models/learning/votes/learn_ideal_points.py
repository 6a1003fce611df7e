from polarization.skipping.fits import AsArrow, fit_by_state
from polarization.votes.chamber_votes import place_members


def model(dbt, session):
    dbt.config(materialized="kept_table")
    votes = dbt.ref("int_member_votes").filter("is_telling")
    return fit_by_state(
        place_members,
        votes,
        AsArrow(votes),
        dbt.ref("int_linked_voters"),
        dbt.ref("int_voting_chambers"),
    )
