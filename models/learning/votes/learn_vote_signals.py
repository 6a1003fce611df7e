from polarization.votes.bridge import vote_signals


def model(dbt, session):
    members = dbt.ref("int_sitting_members").project(
        "member_release, state, year, member_id, party, first_year, score, source"
    )
    return vote_signals(dbt.ref("learn_ideal_points").df(), members.to_arrow_table().to_pandas())
