from polarization.nowcast.legislature import POINTS, SITTING
from polarization.nowcast.today import estimate_today
from polarization.warehouse.fit_cache import fit_once


def model(dbt, session):
    settings, origins = dbt.ref("int_nowcast_settings").df(), dbt.ref("int_last_origin")
    cutoff = origins.select("member_release, scores_through").distinct()
    tables = {
        "sitting": dbt.ref("int_sitting_members").select(SITTING).df(),
        "chamber_years": dbt.ref("int_chamber_years").df(),
        "points": dbt.ref("learn_ideal_points").select(POINTS).df(),
        "guesses": dbt.ref("int_guesses").join(cutoff, "member_release, scores_through").df(),
        "errors": dbt.ref("int_guess_errors").df(),
        "aggregates": dbt.ref("int_aggregates").df(),
        "origins": origins.df(),
    }
    return fit_once(dbt.this, estimate_today, tables, int(settings.random_seed[0]))
