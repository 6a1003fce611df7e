with series as (
    select state, year, chamber, measure, value, status, evidence from {{ ref('chamber_polarization') }}
),

-- A median of other chambers would move when they do not. This drops the first years, which cover
-- few states, and a year that only a few lists of winners reach.
years as (
    select
        year,
        measure,
        median(value) as value,
        case
            when bool_or(status = 'nowcast') then 'nowcast'
            when bool_or(status = 'filled') then 'filled'
            else 'published'
        end as status,
        count(*)::integer as chambers,
        (count(*) filter (status != 'published'))::integer as chambers_estimated,
        (count(*) filter (evidence = 'projection'))::integer as chambers_projected
    from series
    group by year, measure
    qualify chambers >= 0.95 * max(chambers) over (partition by measure)
),

draws as (
    select draw, state, year, chamber, party_gap, member_distance from {{ ref('chamber_draws') }}
),

numbers as (
    select distinct year, draw from draws
),

-- Chambers err together, so the median is taken in each draw. A published value is in every draw.
drawn as (
    select
        year,
        measure,
        median(case
            when series.status = 'published' then series.value
            when measure = 'party_gap' then draws.party_gap
            else draws.member_distance
        end) as value
    from series
    inner join numbers using (year)
    left join draws using (draw, state, year, chamber)
    group by year, measure, draw
),

-- The median of the chambers' estimates need not lie amid the draws' medians, so its range takes it in.
bounds as (
    select
        year,
        measure,
        {% for level, tail in [(80, 0.1), (95, 0.025)] %}
            least(quantile_cont(drawn.value, {{ tail }}), years.value) as lower_{{ level }},
            greatest(quantile_cont(drawn.value, {{ 1 - tail }}), years.value) as upper_{{ level }},
        {% endfor %}
    from drawn
    inner join years using (year, measure)
    where years.status != 'published'
    group by year, measure, years.value
)

select
    year,
    measure,
    years.value,
    years.status,
    bounds.* exclude (year, measure),
    years.chambers,
    years.chambers_estimated,
    years.chambers_projected,
    years.chambers_projected > years.chambers / 2 as is_projection,
    {{ dataset() }} as dataset
from years
left join bounds using (year, measure)
order by measure, year
