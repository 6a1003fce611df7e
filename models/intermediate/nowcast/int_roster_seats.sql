with sitting as (
    select * from {{ ref('int_sitting_members') }}
),

-- The member release whose people legislator_scores shows.
shown as (
    select coalesce(max(releases.member_release), (select min(sitting.member_release) from sitting)) as member_release
    from {{ ref('int_member_releases') }} as releases
    inner join {{ ref('int_nowcast_settings') }} as settings on releases.release = settings.nowcast_release
)

select
    state,
    year,
    chamber,
    (count(*) filter (party = 'democratic'))::integer as democrats,
    (count(*) filter (party = 'republican'))::integer as republicans,
    (count(*) filter (coalesce(party, 'other') = 'other'))::integer as others,
    source_file,
    precedence
from sitting
inner join shown using (member_release)
-- A release lists all who sat at any time in a year, which can be more than the seats. So it is
-- counted only in the open edition, which has no table of seats.
where not is_from_release or {{ target.name == 'open' }}
group by all
