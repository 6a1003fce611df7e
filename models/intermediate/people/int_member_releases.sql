with releases as (
    select release, max(year) as last_year from {{ ref('int_published_scores') }}
    group by release
),

member_releases as (
    select member_release, max(year) as last_scored_year
    from {{ ref('int_sitting_members') }}
    where source = 'member_file'
    group by member_release
)

-- A release takes its members' scores from the newest member release that is no later than itself.
select
    releases.release,
    releases.last_year,
    member_releases.member_release,
    member_releases.last_scored_year,
    least(member_releases.last_scored_year, releases.last_year) as live_cutoff,
    coalesce(greatest(releases.last_year - member_releases.last_scored_year, 0), 0) as lag,
    -- A later release has run the method again, even if it adds no year.
    if(releases.release > member_releases.member_release, greatest(lag, 1), 0) as newer_by
from releases
asof left join member_releases on releases.release >= member_releases.member_release
