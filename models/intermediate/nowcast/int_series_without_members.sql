with settings as (
    select * from {{ ref('int_nowcast_settings') }}
    cross join {{ ref('int_today') }}
),

published as (
    select quantities.*, 'published' as status
    from {{ ref('int_published_quantities') }} as quantities
    inner join settings on quantities.release = settings.nowcast_release
),

filled as (
    select
        state, chamber, measure, year, filled as value, 'filled' as status, half_width_80, half_width_95,
        -- A random walk that is pinned at both ends is a free one on this clock.
        part_way / (1 - part_way) as clock
    from {{ ref('int_fill_bounds') }}
    where is_hole
),

nowcast as (
    select
        state,
        chamber,
        measure,
        year,
        {{ pushed('predicted', 'push') }} as value,
        'nowcast' as status,
        {% for level in [80, 95] %}
            {{ revised_half_width(level, 'greatest(year, today) - origin_year') }} as half_width_{{ level }},
        {% endfor %}
        ({{ revised_half_width(80, 'greatest(year, today) - origin_year') }}) ** 2 as clock
    from {{ ref('int_present_estimates') }} as estimates
    cross join settings
    anti join {{ ref('int_followed_years') }} using (state, chamber, year)
    where not estimates.hides_seats
),

-- The medians follow the gap's series, which can end before one party's does.
series as (
    select * from (
        select * from published
        union all by name
        select * from filled
        union all by name
        select * from nowcast
    ) as candidates
    qualify row_number() over (
        partition by state, chamber, measure, year order by list_position(['published', 'filled', 'nowcast'], status)
    ) = 1
),

beside as (
    select
        *,
        {% for measure in ['party_gap', 'democratic_median', 'republican_median'] %}
            max(value) filter (where measure = '{{ measure }}') over chamber_year as {{ measure }},
        {% endfor %}
        {% for level in [80, 95] %}
            max(half_width_{{ level }}) filter (where measure = 'party_gap') over chamber_year as gap_{{ level }},
        {% endfor %}
        {{ is_party_median() }} and status != 'published' as is_party_estimate,
        bool_or({{ is_party_median() }} and status = 'published') over chamber_year as has_published_party,
        bool_or(status != 'published' and measure != 'chamber_median') over chamber_year as is_drawn
    from series
    window chamber_year as (partition by state, chamber, year)
),

-- Estimated medians differ by exactly the gap, and share its variance. Beside a published median,
-- the other party's has all of it.
anchored as (
    select
        state,
        chamber,
        measure,
        year,
        case
            when not is_party_estimate then value
            when measure = 'republican_median' then democratic_median + party_gap
            when has_published_party then republican_median - party_gap
            when party_gap is not null then value
        end as value,
        status,
        {% for level in [80, 95] %}
            if(is_party_estimate, gap_{{ level }} * if(has_published_party, 1, sqrt(0.5)), half_width_{{ level }})
                as half_width_{{ level }},
        {% endfor %}
        if({{ is_measure() }}, clock, null) as clock,
        is_drawn
    from beside
)

select anchored.*
from anchored
inner join {{ ref('int_chamber_spans') }} as spans using (state, chamber)
where anchored.year <= spans.last_year and anchored.value is not null
