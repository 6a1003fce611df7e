with series as (
    select * from {{ ref('int_series') }}
    where not {{ is_measure() }}
),

published as (
    select
        release,
        state,
        year,
        chamber,
        'published' as status,
        unnest(['democratic_median', 'republican_median', 'chamber_median']) as measure,
        unnest([democratic_mean, republican_mean, null]) as mean,
        unnest([democratic_sd, republican_sd, chamber_sd]) as sd,
        unnest([democratic_error, republican_error, chamber_error]) as std_error
    from {{ ref('stg_shor_mccarty') }}
),

drawn as (
    select
        state,
        year,
        chamber,
        split_part(quantity, '_', 1) || '_median' as measure,
        max(value) filter (ends_with(quantity, '_mean')) as mean,
        max(value) filter (ends_with(quantity, '_sd')) as sd
    from {{ ref('int_member_figures') }}
    semi join {{ ref('int_followed_years') }} using (state, year, chamber)
    group by all
)

select
    state,
    year,
    chamber,
    if(measure = 'chamber_median', 'all', replace(measure, '_median', '')) as party,
    series.value as median,
    status,
    series.lower_80,
    series.upper_80,
    series.lower_95,
    series.upper_95,
    coalesce(published.std_error, series.std_error) as std_error,
    coalesce(published.mean, drawn.mean) as mean,
    coalesce(published.sd, drawn.sd) as sd,
    release,
    series.evidence,
    {{ dataset() }} as dataset,
    series.as_of,
    series.carried_offset
from series
left join published using (release, state, year, chamber, measure, status)
left join drawn using (state, year, chamber, measure)
order by state, chamber, party, year
