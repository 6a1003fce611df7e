with calendar as (
    select * from {{ ref('ref_election_calendar') }}
),

years as (
    select unnest(generate_series(1900, 2100))::integer as year
),

-- Elections are in November, so their winners first count in the next year.
seatings as (
    select
        calendar.state,
        calendar.chamber,
        years.year,
        bool_or((years.year - 1) % calendar.cycle_years = calendar.year_in_cycle) as is_newly_seated
    from calendar
    cross join years
    group by all
)

-- A running count: the elections between two years are the difference of their counts.
select
    state,
    chamber,
    year,
    (sum(is_newly_seated::integer) over (partition by state, chamber order by year))::integer as elections_seated
from seatings
