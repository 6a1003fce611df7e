select
    design,
    release,
    model,
    measure,
    chamber,
    horizon,
    sqrt(avg(level_error ** 2 order by level_error)) as rmse,
    sqrt(avg(change_error ** 2 order by change_error)) as change_rmse,
    count(*)::integer as n,
    {{ coverage_columns() }},
    {{ dataset() }} as dataset
from {{ ref('int_nowcast_errors') }}
where {{ is_measure() }} and model != 'without_features'
group by all
order by all
