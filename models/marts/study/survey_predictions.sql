with best as (
    select chamber, arg_min(model, (rmse, model)) as model
    from {{ ref('model_scores') }}
    where design = 'paper_split' and model in ('ols', 'svm', 'ann')
    group by chamber
),

newest as (
    select * from {{ ref('stg_shor_mccarty') }}
    qualify release = max(release) over ()
)

select
    state,
    year::integer as year,
    chamber,
    scored.model,
    scored.predicted,
    scored.model = best.model as is_best_model,
    newest.member_distance as actual,
    {{ dataset() }} as dataset
from {{ ref('learn_survey_predictions') }} as scored
inner join best using (chamber)
left join newest using (state, year, chamber)
where year = (select settings.score_year from {{ ref('int_settings') }} as settings)
order by all
