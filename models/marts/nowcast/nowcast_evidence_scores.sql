with coverage as (
    select design, release, model, measure, evidence, {{ coverage_columns() }}
    from {{ ref('int_nowcast_errors') }}
    where is_headline and {{ is_measure() }}
    group by all
)

select
    design,
    release,
    measure,
    evidence,
    model,
    ratios.n::integer as n,
    ratios.rmse_a as rmse,
    ratios.estimate as rmse_ratio,
    ratios.lower_95 as ratio_lower_95,
    ratios.upper_95 as ratio_upper_95,
    coverage.coverage_80,
    coverage.coverage_95,
    {{ dataset() }} as dataset
from {{ ref('learn_nowcast_ratios') }} as ratios
inner join coverage using (design, release, model, measure, evidence)
where ratios.graded = 'level' and ratios.evidence != 'all'
order by all
