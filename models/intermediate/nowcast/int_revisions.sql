with scores as (
    select *, max(year) over (partition by release) - year as age
    from {{ ref('int_published_scores') }}
)

-- What each later release did to each earlier one's values. The newest years move most, so age
-- counts back from the earlier release's last year; from ten on, ages are pooled.
select
    earlier.release as earlier_release,
    later.release as later_release,
    measure,
    least(earlier.age, 10) as age,
    sum((later.value - earlier.value) ** 2 order by state, chamber, year) as squared,
    count(*) as n
from scores as earlier
inner join scores as later using (state, chamber, measure, year)
where earlier.release < later.release
group by all
