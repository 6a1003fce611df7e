with chamber_years as (
    select distinct state, year, chamber, release from {{ ref('chamber_polarization') }}
)

select
    state,
    year,
    chamber,
    seats.democrats,
    seats.republicans,
    seats.others,
    releases.democratic_median,
    releases.republican_median,
    seats.source_file,
    {{ dataset() }} as dataset,
    coalesce(seats.is_user_supplied, false) as is_user_supplied,
    seats.open_seats
from chamber_years
left join {{ ref('int_seats') }} as seats using (state, year, chamber)
left join {{ ref('stg_shor_mccarty') }} as releases using (release, state, year, chamber)
order by state, chamber, year
