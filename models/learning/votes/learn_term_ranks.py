from polarization.skipping.fits import AsArrow, fit_by_state
from polarization.votes.term_ranks import rank_members


def model(dbt, session):
    dbt.config(materialized="kept_table")
    votes = dbt.ref("int_member_votes").filter("is_telling")
    return fit_by_state(
        rank_members,
        votes,
        AsArrow(votes),
        dbt.ref("int_voting_members"),
        dbt.ref("int_term_members"),
    )
