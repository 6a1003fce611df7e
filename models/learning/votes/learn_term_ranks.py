from polarization.votes.term_ranks import rank_members


def model(dbt, session):
    return rank_members(
        dbt.ref("int_roll_calls").to_arrow_table(),
        dbt.ref("int_counted_voters").df(),
        dbt.ref("int_term_members").df(),
    )
