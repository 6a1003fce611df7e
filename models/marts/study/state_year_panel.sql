with labels as (
    select * from {{ ref('int_study_rows') }}
),

features as (
    select * from ({{ features_side_by_side(ref('feature_values')) }})
    where year >= (select min(labels.year) from labels)
)

select
    state,
    year::integer as year,
    features.* exclude (state, year),
    labels.house as house_polarization,
    labels.senate as senate_polarization,
    coalesce(labels.is_study_row, false) as is_study_row,
    {{ dataset() }} as dataset
from features
full join labels using (state, year)
order by state, year
