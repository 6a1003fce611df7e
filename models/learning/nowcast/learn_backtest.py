from polarization.nowcast.backtest import backtest
from polarization.nowcast.legislature import POINTS, SITTING
from polarization.skipping.fits import fit_once


def model(dbt, session):
    dbt.config(materialized="kept_table")
    settings = dbt.ref("int_nowcast_settings").df()
    # No test reads a later year, so a new roster or new votes leave the kept result standing.
    past = f"year <= {settings.last_published_year[0]}"
    tables = {
        "sitting": dbt.ref("int_past_members").select(SITTING),
        "chamber_years": dbt.ref("int_past_chamber_years"),
        "points": dbt.ref("learn_ideal_points").filter(past).select(POINTS),
        "guesses": dbt.ref("learn_guesses").filter(f"coalesce({past}, true)"),
        "errors": dbt.ref("learn_guess_models"),
        "aggregates": dbt.ref("int_aggregates"),
        "origins": dbt.ref("int_origins"),
    }
    features = dbt.ref("int_nowcast_features")
    return fit_once(backtest, tables, features, int(settings.random_seed[0]))
