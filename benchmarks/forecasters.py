"""StatsForecast's models on the nowcast's headline cases, as a share of last_value's RMSE."""

import numpy as np
from statsforecast import StatsForecast
from statsforecast.models import AutoARIMA, AutoETS, Naive, RandomWalkWithDrift, Theta

from measuring import real, report

if __name__ == "__main__":
    cases = real(
        """select *, concat_ws('/', measure, state, chamber, origin_year) as unique_id, year as ds,
            predicted - predicted_change as last_value
        from nowcast_backtest where design = 'rolling' and model = 'nowcast' and is_headline"""
    )
    history = real(
        """with origins as (
            select distinct measure, state, chamber, origin_year from nowcast_backtest
            where design = 'rolling' and is_headline)
        select concat_ws('/', measure, state, chamber, origin_year) as unique_id, year as ds,
            if(status = 'published', value, null) as y
        from chamber_polarization join origins using (measure, state, chamber)
        where year <= origin_year order by unique_id, ds"""
    )
    # These models need unbroken series. Every series ends on a published origin, so nothing leaks.
    history["y"] = history.groupby("unique_id").y.transform(lambda y: y.interpolate())
    models = [Naive(), RandomWalkWithDrift(), AutoETS(), AutoARIMA(), Theta()]
    forecasts = StatsForecast(models, freq=1, n_jobs=2).forecast(df=history, h=4)
    graded = cases.merge(forecasts, on=["unique_id", "ds"])

    def squared(name):
        return ((graded[name] - graded.actual) ** 2).groupby(graded.measure).sum(skipna=False)

    names = [model.alias for model in models]
    report(
        "forecasters",
        [
            {
                "model": name,
                "cases": len(graded),
                **np.sqrt(squared(name) / squared("last_value")).round(3),
            }
            for name in names
        ],
    )
