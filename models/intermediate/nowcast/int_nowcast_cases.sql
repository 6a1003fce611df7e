-- The longest horizon on from every origin, to learn from. From its last, a release runs on as far as
-- the newest can grade it.
{% set origins %}
    select
        origins.*,
        if(origins.is_last_published, settings.last_published_year, origins.origin_year + settings.longest_horizon)
            as last_year
    from {{ ref('int_nowcast_origins') }} as origins
    cross join {{ ref('int_nowcast_settings') }} as settings
{% endset %}

{{ chamber_model_cases(origins, ref('int_past_seats')) }}
