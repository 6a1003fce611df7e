-- A median of other chambers would move when they do not. This drops the first years, which cover
-- few states, and a year that only a few lists of winners reach.
select
    year,
    measure,
    {{ status_of_several() }} as status,
    count(*)::integer as chambers,
    (count(*) filter (status != 'published'))::integer as chambers_estimated,
    (count(*) filter (evidence = 'projection'))::integer as chambers_projected,
    chambers_projected <= 0.05 * chambers as has_rosters,
    -- An estimate from seats alone shares its change between the parties by a rule.
    count(*) filter (evidence = 'seats') <= 0.05 * (chambers - chambers_projected) as tells_parties_apart
from {{ ref('int_series') }}
where {{ is_measure() }}
group by year, measure
qualify chambers >= 0.95 * max(chambers) over (partition by measure)
