with errors as (
    select * from {{ ref('int_nowcast_errors') }}
    unpivot (miss for graded in (level_error as 'level', change_error as 'change'))
    where is_headline
)

select
    design,
    release,
    a.model,
    measure,
    graded,
    state,
    sum(a.miss ** 2 order by chamber, origin_year, year) as squared_a,
    sum(b.miss ** 2 order by chamber, origin_year, year) as squared_b,
    count(*) as n
from errors as a
inner join errors as b using (design, release, measure, graded, chamber, state, origin_year, year)
where b.model = 'last_value'
group by all
