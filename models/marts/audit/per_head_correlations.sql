with labelled as (
    select * from {{ ref('state_year_panel') }}
    unpivot (label for chamber in (house_polarization as 'house', senate_polarization as 'senate'))
    where is_study_row
),

-- The paper's two features that are counts, and so grow with a state's size.
counts as (
    select * from labelled
    unpivot (value for feature in (moved_from_abroad, mass_shootings))
),

correlations as (
    select
        chamber,
        feature,
        corr(value, label order by state, year) as pearson,
        corr(value, population order by state, year) as pearson_with_population,
        corr(population, label order by state, year) as population_pearson,
        corr(value / population, label order by state, year) as per_head_pearson,
        count(*)::integer as n
    from counts
    group by all
)

select
    *,
    (pearson - pearson_with_population * population_pearson)
    / sqrt((1 - pearson_with_population ** 2) * (1 - population_pearson ** 2)) as partial_pearson,
    {{ dataset() }} as dataset
from correlations
order by all
