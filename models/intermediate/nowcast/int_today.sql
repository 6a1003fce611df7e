with listed as (
    select distinct 'roster' as source, state, chamber, year from {{ ref('stg_rosters') }}
    union all
    select 'seats' as source, state, chamber, year from {{ ref('int_seats') }}
),

whole_years as (
    select source, year
    from listed
    group by source, year
    qualify 2 * count(*) > max(count(*)) over (partition by source)
)

-- The year at whose end we imagine the publishers running their method: the last with a roster for
-- most chambers. Neither the calendar nor one chamber's list of winners moves it.
select coalesce(max(year) filter (source = 'roster'), max(year), 0) as today
from whole_years
