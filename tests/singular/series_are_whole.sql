-- Every chamber has both measures, with no year missing up to its last.
with series as (
    select state, chamber, measure, min(year) as first_year, count(*) as years
    from {{ ref('chamber_polarization') }}
    group by all
),

expected as (
    select scores.state, scores.chamber, scores.measure, min(scores.year) as first_year, spans.last_year
    from {{ ref('int_published_scores') }} as scores
    inner join {{ ref('int_nowcast_settings') }} as settings on scores.release = settings.nowcast_release
    inner join {{ ref('int_chamber_spans') }} as spans using (state, chamber)
    where scores.year <= spans.last_year
    group by all
)

select * from expected
full join series using (state, chamber, measure, first_year)
where series.years is distinct from expected.last_year - first_year + 1
