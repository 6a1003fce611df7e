with figures as (
    select year, quantity as measure, {{ national_figure() }}
    from {{ ref('national_draws') }} as draws
    group by year, quantity, status
)

select
    figures.*,
    years.chambers,
    years.chambers_estimated,
    years.chambers_projected,
    years.chambers_projected > years.chambers / 2 as is_projection,
    {{ dataset() }} as dataset,
    years.has_rosters
from figures
inner join {{ ref('int_national_years') }} as years using (year, measure)
order by measure, year
