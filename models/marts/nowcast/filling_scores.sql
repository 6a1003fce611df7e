with hidden as (
    select * from {{ ref('int_fill_bounds') }}
    unpivot (predicted for model in (filled, straight_line, last_value))
    where not is_hole and {{ is_measure() }}
)

select
    measure,
    hole_years::integer as hole_years,
    model,
    sqrt(avg((predicted - actual) ** 2 order by predicted - actual)) as rmse,
    count(*)::integer as n,
    {% for level in [80, 95] %}
        avg((abs(actual - predicted) <= half_width_{{ level }})::integer) filter (where model = 'filled')
            as coverage_{{ level }},
    {% endfor %}
    {{ dataset() }} as dataset
from hidden
group by all
order by all
