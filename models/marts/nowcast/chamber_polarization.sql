with settings as (
    select * from {{ ref('int_nowcast_settings') }}
),

published as (
    select scores.*, 'published' as status
    from {{ ref('int_published_scores') }} as scores
    inner join settings on scores.release = settings.nowcast_release
),

filled as (
    select
        state, chamber, measure, year, filled as value, 'filled' as status,
        lower_80, upper_80, lower_95, upper_95
    from {{ ref('int_fill_bounds') }}
    where is_hole
),

nowcast as (
    select estimates.*, estimates.predicted as value, 'nowcast' as status
    from {{ ref('learn_nowcast') }} as estimates
    inner join settings on estimates.release = settings.nowcast_release
    where estimates.is_last_published
),

series as (
    select * from published
    union all by name
    select * from filled
    union all by name
    select * from nowcast
),

revisions as (
    select measure, age, sqrt(sum(squared order by earlier_release, later_release) / sum(n)) as revision_sd
    from {{ ref('int_revisions') }}
    group by all
),

-- An estimate is built on the last published value, and inherits that value's revision.
aged as (
    select
        *,
        least(greatest((select max(published.year) from published) - year, 0), 10) as age
    from series
)

select
    aged.state,
    aged.year,
    aged.chamber,
    aged.measure,
    aged.value,
    aged.status,
    aged.lower_80,
    aged.upper_80,
    aged.lower_95,
    aged.upper_95,
    revisions.revision_sd,
    seats.democratic_share is not null as has_seat_counts,
    settings.nowcast_release as release,
    {{ dataset() }} as dataset
from aged
cross join settings
left join revisions using (measure, age)
left join {{ ref('int_seats') }} as seats using (state, chamber, year)
where aged.year <= settings.nowcast_through
order by aged.state, aged.chamber, aged.measure, aged.year
