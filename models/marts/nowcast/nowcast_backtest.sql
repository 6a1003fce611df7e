select * exclude (evidence), {{ dataset() }} as dataset, evidence
from {{ ref('int_backtest') }}
where {{ is_measure() }} and model != 'without_features'
order by design, release, model, measure, chamber, state, origin_year, year
