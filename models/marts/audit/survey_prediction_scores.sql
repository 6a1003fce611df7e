with predictions as (
    select * from {{ ref('survey_predictions') }}
),

study_release as (
    select releases.*
    from {{ ref('stg_shor_mccarty') }} as releases
    inner join {{ ref('int_settings') }} as settings on releases.release = settings.study_release
    where releases.member_distance is not null
),

training_means as (
    select chamber, predicted from {{ ref('validation_predictions') }}
    where design = 'paper_split' and model = 'mean'
    group by all
),

-- Every model is graded on the same chambers: those with a last value and a published outcome.
cases as (
    select predictions.*, study_release.member_distance as last_value
    from predictions
    asof inner join study_release
        on
            predictions.state = study_release.state and predictions.chamber = study_release.chamber
            and predictions.year > study_release.year
    where predictions.actual is not null
),

graded as (
    select year, chamber, model, predicted, actual from cases
    union all
    select year, chamber, 'last_value' as model, last_value as predicted, actual from cases
    where is_best_model
    union all
    select cases.year, chamber, 'mean' as model, training_means.predicted, cases.actual
    from cases
    inner join training_means using (chamber)
    where cases.is_best_model
)

select
    year,
    chamber,
    model,
    sqrt(avg((predicted - actual) ** 2 order by predicted - actual)) as rmse,
    count(*)::integer as n,
    {{ dataset() }} as dataset
from graded
group by all
order by all
