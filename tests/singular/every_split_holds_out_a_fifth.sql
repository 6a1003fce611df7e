with study as (
    select count(*) as study_rows from {{ ref('int_study_rows') }}
    where is_study_row
)

select scores.*
from {{ ref('model_scores') }} as scores
cross join study
where
    scores.design in ('paper_split', 'repeated_split')
    and scores.model in ('ols', 'svm', 'ann', 'mean')
    and scores.n != ceil(study.study_rows / 5)
