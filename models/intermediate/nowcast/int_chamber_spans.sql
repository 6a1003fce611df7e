with rosters as (
    select state, chamber, max(year) as last_roster_year from {{ ref('stg_rosters') }}
    group by all
)

-- A chamber runs on past the others if it has a later roster, such as a list of winners.
select distinct
    state,
    chamber,
    greatest(settings.nowcast_through, if(settings.nowcast_later_rosters, rosters.last_roster_year, null))
        as last_year
from {{ ref('ref_chamber_sizes') }}
cross join {{ ref('int_nowcast_settings') }} as settings
left join rosters using (state, chamber)
