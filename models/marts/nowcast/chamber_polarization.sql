{% set peers = 'year, chamber, measure' %}

with series as (
    select * from {{ ref('int_series') }}
    where {{ is_measure() }}
),

revisions as (
    select measure, age, sqrt(sum(squared order by earlier_release, later_release) / sum(n)) as revision_sd
    from {{ ref('int_revisions') }}
    group by all
),

seats as (
    select * from {{ ref('int_seats') }}
    where democrats is not null and republicans is not null
),

-- An estimate without seats of its own is judged by the last that are known.
aged as (
    select
        series.*,
        least(releases.last_year - series.year, 10) as age,
        coalesce(
            series.measure = 'party_gap' and least(seats.democrats, seats.republicans) = 0
            and (series.status = 'nowcast' or series.year = seats.year),
            false
        ) as is_stand_in
    from series
    inner join {{ ref('int_member_releases') }} as releases using (release)
    asof left join seats on series.state = seats.state and series.chamber = seats.chamber and series.year >= seats.year
),

-- The publishers give three decimals, so figures that agree to six are equal, and share a rank.
ranked as (
    select
        state,
        year,
        chamber,
        measure,
        value,
        status,
        rank() over (peers order by round(value, 6) desc) as own_rank,
        bool_or(status != 'published') over peers as has_estimates
    from aged
    where not is_stand_in and evidence is distinct from 'projection'
    window peers as (partition by year, chamber, measure)
),

estimates as (
    select * from series
    where status != 'published'
),

lists as (
    select state, year, chamber, measure, list(value order by draw) as draws
    from {{ ref('chamber_draws') }}
    unpivot (value for measure in (party_gap, member_distance))
    group by all
),

-- A year may have one measure published, and draws of both.
draws as (
    select * from lists
    semi join estimates using (state, year, chamber, measure)
),

published as (
    select {{ peers }}, list(round(value, 6)) as published_values from ranked
    where status = 'published'
    group by all
),

each_draw as (
    select {{ peers }}, state, round(unnest(draws), 6) as value, generate_subscripts(draws, 1) as draw
    from draws
    semi join ranked using (state, {{ peers }})
),

among_estimates as (
    select *, rank() over widest as place, row_number() over widest as nth
    from each_draw
    window widest as (partition by {{ peers }}, draw order by value desc)
),

-- A published value has n estimates above it in a draw if the nth widest is above it. So the
-- quantiles of those few give the bounds of its rank, without setting it in every draw.
nth_widest as (
    select {{ peers }}, quantile_disc(value, 0.1) as low, -quantile_disc(-value, 0.1) as high
    from among_estimates
    group by {{ peers }}, nth
),

rank_bounds as (
    select
        {{ peers }},
        state,
        quantile_disc(
            place + coalesce(len(list_filter(published_values, lambda other: other > value)), 0), [0.1, 0.9]
        ) as bounds
    from among_estimates
    left join published using ({{ peers }})
    group by all
    union all
    select
        {{ peers }},
        state,
        [
            {% for bound in ['low', 'high'] %}
                1 + len(list_filter(published_values, lambda other: other > round(value, 6)))
                + count(*) filter ({{ bound }} > round(value, 6)),
            {% endfor %}
        ] as bounds
    from ranked
    inner join published using ({{ peers }})
    inner join nth_widest using ({{ peers }})
    where status = 'published'
    group by {{ peers }}, state, value, published_values
),

ends as (
    select state, year, chamber, measure, value, draws from aged
    left join draws using (state, year, chamber, measure)
    where not is_stand_in
),

changes as (
    select
        state,
        later.year,
        chamber,
        measure,
        later.value - earlier.value as change,
        list_aggregate(list_transform(
            range(1, len(coalesce(later.draws, earlier.draws)) + 1),
            lambda draw: coalesce(later.draws[draw], later.value) - coalesce(earlier.draws[draw], earlier.value)
        ), 'quantile_cont', [0.1, 0.9]) as bounds
    from ends as later
    inner join ends as earlier using (state, chamber, measure)
    where earlier.year = later.year - 10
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
    aged.carried_offset,
    aged.is_stand_in,
    ranked.own_rank::integer as rank,
    -- Among near ties, a chamber's own rank can be a rare one. Its range takes it in.
    if(ranked.has_estimates, least(rank_bounds.bounds[1], ranked.own_rank), null)::integer as rank_lower_80,
    if(ranked.has_estimates, greatest(rank_bounds.bounds[2], ranked.own_rank), null)::integer as rank_upper_80,
    changes.change as change_10y,
    changes.bounds[1] as change_10y_lower_80,
    changes.bounds[2] as change_10y_upper_80
from aged
left join revisions using (measure, age)
left join seats using (state, chamber, year)
left join ranked using (state, year, chamber, measure)
left join rank_bounds using (state, year, chamber, measure)
left join changes using (state, year, chamber, measure)
order by state, chamber, measure, year
