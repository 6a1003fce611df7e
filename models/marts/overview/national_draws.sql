with years as (
    select * from {{ ref('int_national_years') }}
),

series as (
    select state, year, chamber, measure as quantity, value, status from {{ ref('int_series') }}
),

with_parties as (
    select * from series
    where
        {{ is_party_median('quantity') }}
        and year in (select years.year from years where years.measure = 'party_gap' and years.has_rosters)
),

-- The same chambers in every year, so that the average moves only when the parties do.
steady as (
    select * from with_parties
    qualify count(*) over (partition by state, chamber) = 2 * count(distinct year) over ()
),

figures as (
    select series.* from series
    semi join years on series.year = years.year and series.quantity = years.measure
    union all
    select * from steady
    where year in (select years.year from years where years.measure = 'party_gap' and years.tells_parties_apart)
),

draws as (
    select * from {{ ref('chamber_draws') }}
),

-- A year that is all published has one figure, which stands for every draw.
numbers as (
    select distinct year, draw from draws
),

-- Chambers err together, so the nation's figure is taken in each draw. A published value is in every draw.
drawn as (
    select
        year,
        quantity,
        draw,
        list(case
            when status = 'published' then value
            {% for quantity in ['party_gap', 'member_distance', 'democratic_median', 'republican_median'] %}
                when quantity = '{{ quantity }}' then {{ quantity }}
            {% endfor %}
        end) as figures,
        {{ status_of_several() }} as status
    from figures
    left join numbers using (year)
    left join draws using (draw, state, year, chamber)
    group by year, quantity, draw
),

every_draw as (
    select draw from numbers
    union
    select 1 as draw
)

select
    every_draw.draw,
    drawn.year,
    drawn.quantity,
    if({{ is_measure('drawn.quantity') }}, list_median(drawn.figures), list_avg(list_sort(drawn.figures))) as value,
    drawn.status,
    len(drawn.figures)::integer as chambers,
    {{ dataset() }} as dataset
from drawn
inner join every_draw on coalesce(drawn.draw, every_draw.draw) = every_draw.draw
order by drawn.quantity, drawn.year, every_draw.draw
