with released as (
    select * from {{ ref('stg_member_scores') }}
),

rosters as (
    select member_release, min(year) as first_year
    from {{ ref('int_roster_members') }}
    group by all
)

-- No score is selected, so no link can depend on one.
select
    released.member_release,
    released.state,
    released.year,
    released.chamber,
    released.district,
    released.record_id,
    released.career_id,
    released.name,
    released.party
from released
left join rosters on released.member_release = rosters.member_release
window career as (partition by released.member_release, released.state, released.record_id)
-- Linking needs a career's two ends, and the years that a roster covers too.
qualify
    released.year in (min(released.year) over career, max(released.year) over career)
    or released.year >= rosters.first_year
