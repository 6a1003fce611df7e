"""One state's inputs to the member model, from a built warehouse."""

from polarization.nowcast.legislature import POINTS, SITTING


def state_tables(sql, state):
    own = f"where state = '{state}'"
    return {
        "sitting": sql(f"select {SITTING} from intermediate.int_sitting_members {own}"),
        "chamber_years": sql(f"from intermediate.int_chamber_years {own}"),
        "points": sql(f"select {POINTS} from learning.learn_ideal_points {own}"),
        "guesses": sql(f"from learning.learn_guesses {own}"),
        "errors": sql("from learning.learn_guess_models"),
        "aggregates": sql(f"from intermediate.int_aggregates {own}"),
        "origins": sql("from intermediate.int_origins"),
    }


def today_tables(sql, state):
    return state_tables(sql, state) | {"origins": sql("from intermediate.int_last_origin")}
