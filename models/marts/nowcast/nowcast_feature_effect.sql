select
    ratios.design,
    ratios.release,
    ratios.measure,
    array_to_string(settings.nowcast_features, ', ') as features,
    ratios.n::integer as n,
    ratios.rmse_a as rmse_with,
    ratios.rmse_b as rmse_without,
    ratios.estimate as rmse_difference,
    ratios.lower_95,
    ratios.upper_95,
    {{ dataset() }} as dataset
from {{ ref('learn_nowcast_ratios') }} as ratios
cross join {{ ref('int_nowcast_settings') }} as settings
where ratios.against = 'without_features' and ratios.graded = 'level'
order by all
