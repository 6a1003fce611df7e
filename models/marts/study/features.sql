with found as (
    select distinct feature from {{ ref('int_filled_features') }}
),

model_inputs as (
    {% if target.name == 'open' %}
        select null::varchar as feature
        where false
    {% else %}
        select distinct feature from {{ ref('int_fitted_models') }}
    {% endif %}
)

select
    feature,
    coalesce(built_in.label, feature) as label,
    built_in.unit,
    built_in.feature is not null as is_built_in,
    coalesce(built_in.is_paper_feature, false) as is_paper_feature,
    model_inputs.feature is not null as is_model_input,
    {{ dataset() }} as dataset
from {{ ref('ref_features') }} as built_in
full join found using (feature)
left join model_inputs using (feature)
order by feature
