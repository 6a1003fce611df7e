with study_rows as (
    select * from {{ ref('int_study_rows') }}
    where is_study_row or is_score_row
),

features as (
    select filled.state, filled.year, filled.feature, filled.value
    from {{ ref('int_filled_features') }} as filled
    inner join study_rows on filled.state = study_rows.state and filled.year = study_rows.year
)

select * from features
where
    feature in (select required.feature from {{ ref('int_study_features') }} as required)
    or (select settings.feature_set = 'selected' from {{ ref('int_settings') }} as settings)
qualify count(*) over (partition by feature) = (select count(*) from study_rows)
