with settings as (
    select * from {{ ref('int_nowcast_settings') }}
),

releases as (
    select * rename (lag as own_lag) from {{ ref('int_member_releases') }}
    where member_release is not null
),

walks as (
    select release, graded_by, lag, kind from {{ ref('int_designs') }}
    union
    -- An older release learns what the user's features say from its own past.
    select releases.release, releases.release as graded_by, releases.own_lag as lag, 'rolling' as kind
    from releases
    cross join settings
    where len(settings.nowcast_features) > 0
),

origins as (
    select
        *,
        kind = 'vintage' as is_vintage,
        unnest(if(is_vintage, [last_year], range(settings.first_graded_origin, last_year)))::integer as made_in
    from walks
    inner join releases using (release)
    cross join settings
)

select
    member_release,
    release,
    graded_by,
    lag,
    made_in,
    is_vintage,
    newer_by,
    least(made_in - lag, last_scored_year) as scores_through,
    max(if(is_vintage, last_published_year, least(made_in + longest_horizon, last_year))) as last_year,
    max(if(kind = 'projected' and made_in >= first_headline_origin, made_in + longest_horizon, 0)) as last_projected
from origins
group by all
