from polarization.nowcast.legislature import POINTS, SITTING
from polarization.nowcast.today import estimate_today
from polarization.skipping.fits import fit_by_state


def model(dbt, session):
    dbt.config(materialized="kept_table")
    settings, origins = dbt.ref("int_nowcast_settings").df(), dbt.ref("int_last_origin")
    cutoff = origins.select("member_release, scores_through").distinct()
    tables = {
        "sitting": dbt.ref("int_sitting_members").select(SITTING),
        "chamber_years": dbt.ref("int_chamber_years"),
        "points": dbt.ref("learn_ideal_points").select(POINTS),
        "guesses": dbt.ref("learn_guesses").join(cutoff, "member_release, scores_through"),
        "errors": dbt.ref("learn_guess_models"),
        "aggregates": dbt.ref("int_aggregates"),
        "origins": origins,
    }
    unnamed, seed = dbt.ref("int_unnamed_members"), int(settings.random_seed[0])
    return fit_by_state(estimate_today, tables["guesses"], tables, unnamed, seed)
