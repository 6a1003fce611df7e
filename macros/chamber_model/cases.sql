{# The chamber model's inputs and outcomes. It runs twice, so that the backtest reads nothing of the present.
   `origins` is a query of int_nowcast_origins that adds the `last_year` to estimate from each. #}
{% macro chamber_model_cases(origins, seats) %}
with origins as (
    {{ origins }}
),

scores as (
    select * from {{ ref('int_published_scores') }}
),

settings as (
    select * from {{ ref('int_nowcast_settings') }}
),

elections as (
    select * from {{ ref('int_elections_seated') }}
),

seats as (
    select * from {{ seats }}
    where democratic_share is not null
),

targets as (
    select
        origins.*,
        settings.longest_horizon,
        -- A chamber whose series ends early is extended from its own last value, by the last model.
        if(origins.is_last_published, origins.last_origin, origins.origin_year) as made_in,
        unnest(generate_series(origins.origin_year + 1, origins.last_year))::integer as year
    from origins
    cross join settings
),

-- A year with no seat counts yet goes by the last that has them.
with_seats as (
    select
        targets.*,
        at_origin.democratic_share as origin_share,
        at_target.democratic_share as target_share,
        at_target.democratic_share - at_origin.democratic_share as share_change,
        at_origin.democratic_share - earlier.democratic_share as past_share_change,
        if(at_origin.year is null, targets.origin_year, greatest(at_target.year, targets.origin_year)) as seats_year
    from targets
    asof left join seats as at_origin
        on
            targets.state = at_origin.state and targets.chamber = at_origin.chamber
            and targets.origin_year >= at_origin.year
    asof left join seats as at_target
        on targets.state = at_target.state and targets.chamber = at_target.chamber and targets.year >= at_target.year
    left join seats as earlier
        on
            targets.state = earlier.state and targets.chamber = earlier.chamber
            and targets.origin_year - 4 = earlier.year
),

cases as (
    select
        with_seats.*,
        scores.value as actual,
        by_target.elections_seated - by_origin.elections_seated as elections,
        by_target.elections_seated - by_seats.elections_seated as unseen_elections
    from with_seats
    left join scores using (release, state, chamber, measure, year)
    inner join elections as by_target using (state, chamber, year)
    {% for alias, year in [('by_origin', 'origin_year'), ('by_seats', 'seats_year')] %}
        inner join elections as {{ alias }}
            on
                with_seats.state = {{ alias }}.state and with_seats.chamber = {{ alias }}.chamber
                and with_seats.{{ year }} = {{ alias }}.year
    {% endfor %}
    where scores.value is not null or with_seats.is_last_published
)

-- The model's inputs are the columns named x_<group>__<input>.
select
    release,
    state,
    chamber,
    measure,
    origin_year,
    year,
    year - origin_year as horizon,
    origin_value,
    actual,
    is_last_published,
    made_in,
    if(actual is not null and horizon <= longest_horizon, year, null) as known_in,
    origin_share,
    target_share,
    elections,
    year - seats_year as unseen_years,
    unseen_elections,
    elections as x_elections__count,
    year - origin_year as x_elections__years,
    elections * value_trend_4 as x_trend__4_years,
    elections * value_trend_8 as x_trend__8_years,
    elections * mean_gap_trend_4 as x_trend__mean_gap_4_years,
    elections * mean_gap_trend_8 as x_trend__mean_gap_8_years,
    elections * level as x_level__against_nation,
    elections * other_gap as x_other_chamber__gap,
    elections * other_trend as x_other_chamber__trend,
    elections * (democratic_sd + republican_sd) as x_party_shape__spread,
    elections * skew as x_party_shape__skew,
    elections * abs(origin_share - 0.5) as x_closeness__margin,
    elections * lean as x_lean__state,
    elections * democratic_off_lean as x_lean__democrats_off,
    elections * republican_off_lean as x_lean__republicans_off,
    elections * past_share_change as x_past_seats__change,
    elections * abs(past_share_change) as x_past_seats__size,
    share_change as x_seats__change,
    share_change * mean_gap as x_seats__by_gap,
    share_change * lean as x_seats__by_lean,
    share_change * (democratic_sd - republican_sd) as x_seats__by_spread,
    abs(share_change) as x_seats__size,
    share_change * (origin_share - 0.5) as x_seats__to_majority,
    greatest(-share_change, 0) * democratic_sd as x_seats__democratic_loss,
    greatest(share_change, 0) * republican_sd as x_seats__republican_loss,
    {{ pairwise_distance('target_share', 'mean_gap', 'democratic_sd', 'republican_sd') }}
    - {{ pairwise_distance('origin_share', 'mean_gap', 'democratic_sd', 'republican_sd') }}
        as x_seats__implied_distance
from cases
{% endmacro %}
