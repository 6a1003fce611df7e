with changes as (
    select
        *,
        if(lag(year) over series = year - 1, value - lag(value) over series, null) as change
    from {{ ref('int_published_scores') }}
    window series as (partition by release, measure, state, chamber order by year)
),

by_year as (
    select release, measure, year, sum(change order by state, chamber) as total, count(change) as n
    from changes
    group by all
)

-- The mean yearly change of all chambers over the four years up to each origin.
select
    release,
    measure,
    year as origin_year,
    sum(total) over last_4 / nullif(sum(n) over last_4, 0) as yearly_drift
from by_year
window last_4 as (partition by release, measure order by year range 3 preceding)
