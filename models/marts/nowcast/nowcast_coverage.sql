with errors as (
    select * from {{ ref('int_nowcast_errors') }}
    where model = 'nowcast' and is_headline and {{ is_measure() }}
)

select
    design,
    release,
    measure,
    case
        when horizon is not null then 'horizon'
        when chamber is not null then 'chamber'
        when state is not null then 'state'
        else 'all'
    end as grouped_by,
    coalesce(horizon::varchar, chamber, state, 'all') as group_name,
    count(*)::integer as n,
    {{ coverage_columns() }},
    {{ dataset() }} as dataset,
    avg(is_below_80::integer) as share_below_80,
    avg(is_above_80::integer) as share_above_80,
    avg(half_width_80 order by half_width_80) as mean_half_width_80
from errors
group by design, release, measure, grouping sets ((), (horizon), (chamber), (state))
order by all
