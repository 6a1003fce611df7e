select
    design,
    chamber,
    model_a,
    model_b,
    n::integer as n,
    rmse_a,
    rmse_b,
    estimate as rmse_difference,
    lower_95,
    upper_95,
    lower_95 > 0 or upper_95 < 0 as is_significant,
    {{ dataset() }} as dataset
from {{ ref('learn_model_comparisons') }}
order by all
