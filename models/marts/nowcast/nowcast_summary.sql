select
    design,
    release,
    model,
    measure,
    graded,
    n::integer as n,
    rmse_a as rmse,
    estimate as rmse_ratio,
    lower_95 as ratio_lower_95,
    upper_95 as ratio_upper_95,
    {{ dataset() }} as dataset
from {{ ref('learn_nowcast_ratios') }}
where against = 'last_value' and evidence = 'all' and {{ is_measure() }}
order by all
