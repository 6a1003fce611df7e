{% set features = [
    'moved_from_abroad', 'pct_climate_belief', 'mass_shootings', 'pct_disability',
    'pct_very_religious', 'pct_bachelors', 'pct_nonreligious', 'median_household_income',
    'pct_internet', 'median_age', 'population', 'pct_poverty', 'pct_unemployed', 'pct_veterans',
    'pct_foreign_born',
] %}

with labels as (
    select * from {{ ref('int_study_rows') }}
),

features as (
    select
        state,
        year,
        {% for feature in features %}
            max(value) filter (where feature = '{{ feature }}') as {{ feature }},
        {% endfor %}
        string_agg(feature, ', ' order by feature) filter (where method != 'published') as estimated_features
    from {{ ref('feature_values') }}
    where
        feature in (select built_in.feature from {{ ref('ref_features') }} as built_in)
        and year >= (select min(labels.year) from labels)
    group by all
)

select
    state,
    year::integer as year,
    features.* exclude (state, year),
    labels.house as house_polarization,
    labels.senate as senate_polarization,
    coalesce(labels.is_study_row, false) as is_study_row
from features
full join labels using (state, year)
order by state, year
