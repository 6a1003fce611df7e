with grades as (
    {{ unbundle(ref('learn_backtest'), 'grades') }}
)

select
    design,
    release,
    measure,
    graded,
    count(*)::integer as n,
    avg(is_held::integer) as coverage_80,
    avg(width order by width) as mean_width,
    {{ dataset() }} as dataset
from grades
inner join {{ ref('int_designs') }} using (release, lag, kind)
cross join {{ ref('int_nowcast_settings') }} as settings
where kind = 'vintage' or (made_in >= settings.first_headline_origin and year - made_in <= settings.headline_horizon)
group by all
order by all
