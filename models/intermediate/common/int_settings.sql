{% set feature_set = var('feature_set') %}
{% set this_year = modules.datetime.date.today().year if execute else 0 %}

-- The vars as one typed row, so that no other model puts a user's text into its SQL.
select
    {{ sql_text(var('study_release')) }} as study_release,
    list_sort(list_distinct({{ sql_text_list(var('study_years')) }}::integer[])) as study_years,
    {{ sql_text(var('score_year')) }}::integer as score_year,
    {{ sql_text(feature_set if feature_set is string else 'list') }} as feature_set,
    {{ sql_text_list([] if feature_set is string else feature_set) }} as listed_features,
    {{ sql_text(var('flag_tolerance')) }}::double as flag_tolerance,
    {{ sql_text(var('min_correlation')) }}::double as min_correlation,
    {{ sql_text(var('random_seed')) }}::integer as random_seed,
    coalesce(
        {{ sql_text(var('repeated_splits')) }}::integer, {{ 10 if target.name == 'sample' else 100 }}
    ) as repeated_splits,
    {{ sql_text(var('nowcast_release')) }} as nowcast_release,
    coalesce({{ sql_text(var('nowcast_through')) }}::integer, {{ this_year }})::integer as nowcast_through,
    list_sort(list_distinct({{ sql_text_list(var('nowcast_features')) }})) as nowcast_features,
    coalesce({{ sql_text(var('nowcast_later_rosters')) }}::boolean, {{ sql_text(var('nowcast_through')) }} is null)
        as nowcast_later_rosters
