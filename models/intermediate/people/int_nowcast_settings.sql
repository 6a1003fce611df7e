with settings as (
    select * from {{ ref('int_settings') }}
),

releases as (
    select release, min(year) as first_year, max(year) as last_year
    from {{ ref('int_published_scores') }}
    group by release
),

on_disk as (
    select
        max(release) as newest_release,
        max(last_year) as last_published_year,
        string_agg(release, ', ' order by release) as names
    from releases
)

select
    coalesce(releases.release, error(
        'The var nowcast_release is ' || settings.nowcast_release || ', but the releases in '
        || 'data/raw/shor_mccarty are ' || on_disk.names || '.'
    )) as nowcast_release,
    on_disk.newest_release,
    case
        when settings.nowcast_through < releases.first_year
            then error(
                'The var nowcast_through is ' || settings.nowcast_through || ', but the release has '
                || 'no data before ' || releases.first_year || '.'
            )
        else settings.nowcast_through
    end as nowcast_through,
    settings.nowcast_later_rosters,
    on_disk.last_published_year,
    settings.random_seed,
    settings.nowcast_features,
    -- The models learn from outcomes up to this many years past an origin.
    6 as longest_horizon,
    2004 as first_graded_origin,
    2010 as first_headline_origin,
    4 as headline_horizon
from settings
cross join on_disk
left join releases on coalesce(settings.nowcast_release, on_disk.newest_release) = releases.release
