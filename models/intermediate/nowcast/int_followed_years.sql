with sittings as (
    {{ unbundle(ref('learn_today'), 'sittings') }}
),

origins as (
    select * from {{ ref('int_last_origin') }}
),

years as (
    select *
    from sittings
    inner join origins using (state)
    inner join {{ ref('int_chamber_years') }} using (member_release, state, chamber, year)
    -- One method serves for a chamber's whole series.
    qualify arg_max({{ follows_members('int_chamber_years', 'made_in') }}, year) over (partition by state, chamber)
)

select state, chamber, year::integer as year, years.evidence, years.share_scored, years.as_of
from years
inner join {{ ref('int_chamber_spans') }} as spans using (state, chamber)
where year <= spans.last_year
