with sitting as (
    select min(member_release) as first_release from {{ ref('int_sitting_members') }}
)

-- With no member release as early as the release, a later one serves as a roster, without its scores.
select
    coalesce(releases.member_release, sitting.first_release) as member_release,
    releases.member_release as scoring_release
from {{ ref('int_member_releases') }} as releases
inner join {{ ref('int_nowcast_settings') }} as settings on releases.release = settings.nowcast_release
cross join sitting
