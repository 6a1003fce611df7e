with draws as (
    select * rename (quantity as measure) from {{ ref('learn_series_draws') }}
),

unfollowed as (
    select
        series.* exclude (half_width_80, half_width_95, clock, is_drawn),
        {{ bound_columns('series.value', 'half_width') }},
        if(status = 'published', null, coalesce(draws.std_error, series.half_width_80 / 1.2816)) as std_error,
        case when status = 'nowcast' then if(seats.year is null, 'projection', 'seats') end
            as evidence
    from {{ ref('int_series_without_members') }} as series
    left join draws using (state, chamber, year, measure)
    left join {{ ref('int_seats') }} as seats using (state, chamber, year)
),

followed as (
    select
        * replace (
            {% for bound in ['lower_80', 'lower_95'] %}
                greatest({{ bound }}, if({{ is_measure() }}, 0, null)) as {{ bound }}{{ "," if not loop.last }}
            {% endfor %}
        ),
        'nowcast' as status
    from (select * rename (quantity as measure) from {{ ref('int_member_figures') }}) as figures
    inner join {{ ref('int_followed_years') }} using (state, chamber, year)
    where {{ is_measure() }} or measure like '%median'
),

series as (
    select * from unfollowed
    union all by name
    select * from followed
)

select
    series.* replace (series.year::integer as year),
    settings.nowcast_release as release,
    -- The year that a chamber's brief, rank and changes lead with.
    max(if(series.evidence = 'projection', null, series.year::integer))
        over (partition by series.state, series.chamber) as lead_year
from series
cross join {{ ref('int_nowcast_settings') }} as settings
