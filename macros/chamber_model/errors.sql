{# The chamber model's estimates of the measures and the medians, with their errors where those are known. #}
{% macro chamber_model_errors(cases, estimates) %}
{% set case_key = 'release, state, chamber, origin_year, year' %}

with quantities as (
    select * from {{ ref('int_published_quantities') }}
),

parties as (
    select
        release, state, chamber, year as origin_year,
        democratic_median, republican_median, democratic_sd, republican_sd
    from {{ ref('int_aggregates') }}
),

-- Each case once with the seats that we have, and once with all since the origin hidden.
variants as (
    select unnest([false, true]) as hides_seats
),

measures as (
    select
        {{ case_key }},
        measure, made_in, known_in, is_last_published, origin_value, actual, origin_share, push,
        hides_seats,
        if(hides_seats, origin_share, target_share) as target_share,
        if(hides_seats, predicted_without_seats, predicted) - origin_value as change,
        {{ election_clock('elections', 'horizon') }} as clock,
        if(hides_seats, clock, {{ election_clock('unseen_elections', 'unseen_years') }}) as unseen_clock
    from {{ cases }}
    inner join {{ estimates }} using ({{ case_key }}, measure)
    cross join variants
    where predicted is not null or is_last_published
),

-- The chamber model cannot tell which party moved, so each takes half of the gap's change.
halved as (
    select
        measures.*,
        measures.change / 2 as half,
        {{ implied_median('target_share', '(democratic_median - half)', '(republican_median + half)') }}
        - {{ implied_median('origin_share', 'democratic_median', 'republican_median') }} as median_change
    from measures
    inner join parties using (release, state, chamber, origin_year)
    where measures.measure = 'party_gap'
),

medians as (
    select
        * exclude (measure, origin_value, actual, change, push, half, median_change),
        unnest(['democratic_median', 'republican_median', 'chamber_median']) as measure,
        unnest([-half, half, coalesce(median_change, 0 * half)]) as change,
        unnest([-push / 2, push / 2, 0]) as push
    from halved
),

origins as (
    select * rename (year as origin_year, value as origin_value) from quantities
),

cases as (
    select * from measures
    union all by name
    select medians.*, origins.origin_value, quantities.value as actual
    from medians
    inner join origins using (release, state, chamber, measure, origin_year)
    left join quantities using (release, state, chamber, measure, year)
)

select
    * exclude (change, origin_share, target_share),
    origin_value + change as predicted,
    if(known_in is null, null, (actual - predicted) / sqrt(clock)) as scaled_error
from cases
{% endmacro %}
