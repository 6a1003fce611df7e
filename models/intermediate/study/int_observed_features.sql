with candidates as (
    {% for survey in ['stg_acs', 'stg_climate', 'stg_religion', 'stg_own_features'] %}
        select *, 'published' as method from {{ ref(survey) }}
        union all by name
    {% endfor %}
    select *, 'mass_shootings' as feature, 0 as precedence from {{ ref('int_mass_shootings') }}
),

-- Names that differ in letter case alone are one feature, spelt as its first file has it.
spellings as (
    select first(feature order by precedence, feature) as feature
    from candidates
    group by lower(candidates.feature)
)

-- Where files overlap, the one added last wins, value by value.
select
    candidates.state,
    candidates.year::integer as year,
    spellings.feature,
    candidates.value,
    candidates.method,
    candidates.source_file
from candidates
inner join spellings on lower(candidates.feature) = lower(spellings.feature)
qualify row_number() over (
    partition by candidates.state, candidates.year, spellings.feature
    order by candidates.precedence desc, candidates.source_file desc
) = 1
