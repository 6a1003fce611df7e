{% set origins %}
    select origins.*, (select max(last_year) from {{ ref('int_chamber_spans') }}) as last_year
    from {{ ref('int_nowcast_origins') }} as origins
    inner join {{ ref('int_nowcast_settings') }} as settings on origins.release = settings.nowcast_release
    where origins.is_last_published
{% endset %}

{{ chamber_model_cases(origins, ref('int_seats')) }}
