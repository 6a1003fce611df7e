{% set released = ['party_gap', 'member_distance', 'democratic_median', 'republican_median'] %}

with lists as (
    select * from ({{ unbundle(ref('learn_today'), 'draws') }}) as followed
    semi join {{ ref('int_followed_years') }} using (state, year, chamber)
    union all by name
    select * exclude (std_error) from {{ ref('learn_series_draws') }}
),

wide as (
    select
        state,
        year,
        chamber,
        {% for quantity in released + structure_quantities().values() | list %}
            any_value(draws) filter (quantity = '{{ quantity }}') as {{ quantity }},
        {% endfor %}
    from lists
    group by all
)

select
    generate_subscripts(party_gap, 1)::integer as draw,
    state,
    year::integer as year,
    chamber,
    {% for quantity in released %}
        nullif(unnest({{ quantity }}), 'nan') as {{ quantity }},
    {% endfor %}
    {{ dataset() }} as dataset,
    {% for name, quantity in structure_quantities().items() %}
        nullif(unnest({{ quantity }}), 'nan') as {{ name }},
    {% endfor %}
from wide
order by state, chamber, year, draw
