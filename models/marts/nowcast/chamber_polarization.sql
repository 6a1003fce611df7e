with series as (
    select * from {{ ref('int_series') }}
    where {{ is_measure() }}
),

revisions as (
    select measure, age, sqrt(sum(squared order by earlier_release, later_release) / sum(n)) as revision_sd
    from {{ ref('int_revisions') }}
    group by all
),

aged as (
    select series.*, least(releases.last_year - series.year, 10) as age
    from series
    inner join {{ ref('int_member_releases') }} as releases using (release)
)

select
    state,
    year,
    chamber,
    measure,
    aged.value,
    aged.status,
    aged.lower_80,
    aged.upper_80,
    aged.lower_95,
    aged.upper_95,
    -- A nowcast's bounds already allow for revisions.
    if(aged.status = 'nowcast', 0, revisions.revision_sd) as revision_sd,
    seats.democratic_share is not null as has_seat_counts,
    aged.release,
    {{ dataset() }} as dataset,
    aged.std_error,
    aged.evidence,
    aged.share_scored,
    aged.as_of,
    aged.carried_offset
from aged
left join revisions using (measure, age)
left join {{ ref('int_seats') }} as seats using (state, chamber, year)
order by state, chamber, measure, year
