with releases as (
    select * from {{ ref('int_member_releases') }}
    cross join {{ ref('int_nowcast_settings') }}
)

-- rolling_stale and rolling_projected hide as many years of members' scores as are missing today.
select
    release,
    release as graded_by,
    unnest(['rolling', 'rolling_stale', 'rolling_projected']) as design,
    unnest(['rolling', 'rolling', 'projected']) as kind,
    unnest([0, lag, lag]) as lag
from releases
where release = nowcast_release
union all
select release, newest_release as graded_by, 'vintage' as design, 'vintage' as kind, lag
from releases
where release < newest_release
union all
-- The same with fewer members' scores: they end as long before its last year as any model looks ahead.
select
    release,
    newest_release as graded_by,
    'vintage_stale' as design,
    'vintage' as kind,
    (longest_horizon - (last_published_year - last_year))::integer as lag
from releases
where release < newest_release and last_published_year - longest_horizon < live_cutoff
