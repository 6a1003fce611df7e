select
    importance.design,
    importance.chamber,
    importance.model,
    importance.feature,
    importance.rmse_increase,
    importance.lower_95,
    importance.upper_95,
    ols.p_value as ols_p_value,
    ols.clustered_p_value as ols_clustered_p_value,
    {{ dataset() }} as dataset
from ({{ unbundle(ref('learn_survey_models'), 'importance') }}) as importance
left join {{ ref('learn_ols') }} as ols using (chamber, feature)
order by all
