with pairs as (
    select
        labels.chamber,
        features.feature,
        features.value,
        labels.label
    from (
        select * from {{ ref('int_study_rows') }}
        unpivot (label for chamber in (house, senate))
    ) as labels
    inner join {{ ref('int_filled_features') }} as features
        on labels.state = features.state and labels.year = features.year
    where labels.is_study_row
),

-- Tied values share the mean of their ranks.
ranked as (
    select
        *,
        rank() over (partition by chamber, feature order by value)
        + (count(*) over (partition by chamber, feature, value) - 1) / 2 as value_rank,
        rank() over (partition by chamber, feature order by label)
        + (count(*) over (partition by chamber, feature, label) - 1) / 2 as label_rank
    from pairs
)

-- A feature that never varies has no correlation.
select
    chamber,
    feature,
    nullif(corr(value, label order by value, label), 'nan') as pearson,
    nullif(corr(value_rank, label_rank order by value, label), 'nan') as spearman,
    count(*) as n
from ranked
group by chamber, feature
