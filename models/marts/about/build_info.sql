with build as (
    select
        {{ dataset() }} as dataset,
        '{{ (run_started_at | string)[:19] }}'::timestamp as built_at,
        polarization_version() as version,
        settings.study_release,
        array_to_string(settings.study_years, ', ') as study_years,
        settings.score_year,
        if(settings.feature_set = 'list', to_json(settings.listed_features)::varchar, settings.feature_set)
            as feature_set,
        settings.flag_tolerance,
        settings.min_correlation,
        settings.random_seed,
        settings.repeated_splits,
        nowcast.nowcast_release,
        nowcast.nowcast_through,
        to_json(settings.nowcast_features)::varchar as nowcast_features,
        settings.nowcast_later_rosters
    from {{ ref('int_settings') }} as settings
    cross join {{ ref('int_nowcast_settings') }} as nowcast
),

inputs as (
    select to_json(list([path, sha256, stated])) as digests from {{ ref('stg_files') }}
    where status != 'skipped'
)

select
    build.* exclude (nowcast_later_rosters),
    polarization_fingerprint(to_json(build)::varchar, inputs.digests::varchar) as fingerprint,
    build.nowcast_later_rosters,
    '{{ "open" if target.name == "open" else "full" }}' as edition
from build
cross join inputs
