from polarization.votes.term_ranks import rank_members
from polarization.warehouse.fit_cache import AsArrow, fit_by_state


def model(dbt, session):
    votes = dbt.ref("int_member_votes").filter("is_telling")
    return fit_by_state(
        dbt.this,
        rank_members,
        votes,
        AsArrow(votes),
        dbt.ref("int_voting_members"),
        dbt.ref("int_term_members"),
    )
