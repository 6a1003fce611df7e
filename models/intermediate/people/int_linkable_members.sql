with released as (
    select * from {{ ref('int_member_years') }}
),

rosters as (
    select member_release, min(year) as first_year
    from {{ ref('int_roster_members') }}
    group by all
),

openings as (
    select member_release, state, min(year) as first_year from released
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
union all by name
-- A member with no years is taken to have left just before the release begins, unless another row dates them.
select
    undated.member_release,
    undated.state,
    openings.first_year - 1 as year,
    undated.record_id,
    undated.career_id,
    undated.name,
    undated.party
from {{ ref('stg_member_spells') }} as undated
inner join openings using (member_release, state)
anti join released using (member_release, state, career_id)
where undated.first_year is null
