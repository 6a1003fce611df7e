select
    design,
    fold,
    chamber,
    model,
    sqrt(avg((predicted - actual) ** 2 order by state, year)) as rmse,
    count(*)::integer as n,
    {{ dataset() }} as dataset,
    sqrt(avg((predicted_equal_rows - actual) ** 2 order by state, year)) as rmse_equal_rows
from {{ ref('int_validation_predictions') }}
group by all
order by all
