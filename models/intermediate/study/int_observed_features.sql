with candidates as (
    {% for survey in ['stg_acs', 'stg_climate', 'stg_religion', 'stg_own_features'] %}
        select *, 'published' as method from {{ ref(survey) }}
        union all by name
    {% endfor %}
    select *, 'mass_shootings' as feature, 0 as precedence from {{ ref('int_mass_shootings') }}
)

-- Where files overlap, the one added last wins, value by value.
select state, year::integer as year, feature, value, method, source_file
from candidates
qualify row_number() over (
    partition by state, year, feature order by precedence desc, source_file desc
) = 1
