with years as (
    select * from {{ ref('int_national_years') }}
),

series as (
    select state, year, chamber, measure as quantity, value, status from {{ ref('int_series') }}
),

gap_years as (
    select * from years
    where measure = 'party_gap' and has_rosters
),

with_parties as (
    select * from series
    semi join gap_years using (year)
    where {{ is_party_median('quantity') }}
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
    semi join gap_years on steady.year = gap_years.year and gap_years.tells_parties_apart
),

published as (
    select
        year,
        quantity,
        {{ status_of_several() }} as status,
        count(*)::integer as chambers,
        list(value) filter (figures.status = 'published') as in_every_draw
    from figures
    group by year, quantity
),

draws as (
    select draw, state, year, chamber, quantity, value
    from {{ ref('chamber_draws') }}
    unpivot (value for quantity in (party_gap, member_distance, democratic_median, republican_median))
),

estimates as (
    select * from figures
    where status != 'published'
),

estimated as (
    select year, quantity, draw, list(value) as drawn
    from draws
    semi join estimates using (state, year, chamber, quantity)
    group by all
),

numbers as (
    select draw from {{ ref('chamber_draws') }}
    union
    select 1 as draw
)

-- Chambers err together, so the nation's figure is taken in each draw.
select
    draw,
    year,
    quantity,
    if(
        {{ is_measure('quantity') }},
        list_median(list_concat(in_every_draw, drawn)),
        list_avg(list_sort(list_concat(in_every_draw, drawn)))
    ) as value,
    status,
    chambers,
    {{ dataset() }} as dataset
from published
cross join numbers
left join estimated using (year, quantity, draw)
order by quantity, year, draw
