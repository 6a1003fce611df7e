from polarization.votes.term_ranks import rank_members
from polarization.warehouse.fit_cache import AsArrow, fit_by_state


def model(dbt, session):
    return fit_by_state(
        dbt.this,
        rank_members,
        dbt.ref("int_roll_calls"),
        AsArrow(dbt.ref("int_roll_calls")),
        dbt.ref("int_counted_voters"),
        dbt.ref("int_term_members"),
    )
