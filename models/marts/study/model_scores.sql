select design, fold, chamber, model, sqrt(avg((predicted - actual) ** 2)) as rmse, count(*)::integer as n
from {{ ref('validation_predictions') }}
group by all
order by all
