with series as (
    select * from {{ ref('int_series') }}
    where measure != 'chamber_median'
),

draws as (
    select draw, state, year, chamber, measure, value
    from {{ ref('chamber_draws') }}
    unpivot (value for measure in (party_gap, member_distance, democratic_median, republican_median))
),

latest as (
    select * from series
    where year = lead_year
),

-- A chamber's quantities share one last published year, so that the parties' moves add up to the gap's.
spans as (
    select state, chamber, 'since_published' as span, max(year) as from_year
    from series
    where status = 'published' and measure = 'party_gap'
    group by all
    union all
    select distinct state, chamber, 'ten_years' as span, year - 10 as from_year
    from latest
),

ends as (
    select
        latest.state,
        latest.chamber,
        latest.measure,
        spans.span,
        spans.from_year,
        latest.year,
        earlier.value as from_value,
        latest.value,
        latest.status = 'published' and earlier.status = 'published' as is_published
    from latest
    inner join spans using (state, chamber)
    inner join series as earlier using (state, chamber, measure)
    where earlier.year = spans.from_year and spans.from_year < latest.year
),

-- The change is the estimate less the earlier figure. An end that has no draws is published, and does not vary.
drawn as (
    select
        ends.*,
        coalesce(any_value(draws.value) filter (where draws.year = ends.year), ends.value)
        - coalesce(any_value(draws.value) filter (where draws.year = ends.from_year), ends.from_value) as change
    from ends
    left join draws
        on
            ends.state = draws.state and ends.chamber = draws.chamber and ends.measure = draws.measure
            and draws.year in (ends.from_year, ends.year)
    group by
        ends.state, ends.chamber, ends.measure, ends.span, ends.from_year, ends.year, ends.from_value, ends.value,
        ends.is_published, draws.draw
)

select
    state,
    chamber,
    measure as quantity,
    span,
    from_year::integer as from_year,
    year::integer as year,
    any_value(value - from_value) as change,
    {{ drawn_bounds('drawn.change', 'is_published') }},
    {{ dataset() }} as dataset
from drawn
group by all
order by all
