with links as (
    {{ unbundle(ref('learn_people'), 'links') }}
)

select
    rosters.* exclude (name),
    links.person_id,
    links.roster_name as name,
    links.first_year as listed_from
from {{ ref('int_roster_members') }} as rosters
inner join links
    on
        rosters.member_release = links.member_release
        and rosters.state = links.state
        and rosters.roster_id = links.roster_id
        and rosters.year between links.first_year and links.last_year
