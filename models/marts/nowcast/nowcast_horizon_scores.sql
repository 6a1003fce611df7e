with errors as (
    select * from {{ ref('int_nowcast_errors') }}
    where model in ('nowcast', 'last_value') and {{ is_measure() }}
    qualify bool_or(is_headline) over (partition by design, release, origin_year)
)

select
    design,
    release,
    measure,
    coalesce(errors.evidence, 'all') as evidence,
    horizon,
    (count(*) filter (model = 'nowcast'))::integer as n,
    sqrt(avg(level_error ** 2 order by level_error) filter (model = 'nowcast')) as rmse,
    rmse / nullif(sqrt(avg(level_error ** 2 order by level_error) filter (model = 'last_value')), 0) as rmse_ratio,
    avg(is_in_80::integer) as coverage_80,
    avg(half_width_80 order by half_width_80) as mean_half_width_80,
    {{ dataset() }} as dataset,
    count(distinct state)::integer as states
from errors
group by design, release, measure, horizon, rollup (errors.evidence)
order by all
