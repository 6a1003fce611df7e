{% set bounds = ['lower_80', 'upper_80', 'lower_95', 'upper_95'] %}
{% set member_key = 'release, lag, made_in, kind, state, chamber, year, measure' %}

with scores as (
    select * from {{ ref('int_published_quantities') }}
),

settings as (
    select * from {{ ref('int_nowcast_settings') }}
),

members as (
    select *, true as follows_members from ({{ unbundle(ref('learn_backtest'), 'estimates') }}) as estimates
),

nowcast as (
    select * exclude (model) from members
    where model = 'nowcast'
),

designed as (
    select
        estimates.*,
        designs.* exclude (release),
        releases.member_release,
        estimates.year - estimates.origin_year as horizon,
        designs.kind = 'vintage'
        or (estimates.origin_year >= settings.first_headline_origin and horizon <= settings.headline_horizon)
            as is_headline,
        if(designs.kind = 'vintage', settings.last_published_year - estimates.origin_year, 0) as years_added
    from {{ ref('int_chamber_model_estimates') }} as estimates
    inner join {{ ref('int_designs') }} as designs using (release)
    inner join {{ ref('int_member_releases') }} as releases using (release)
    cross join settings
    where
        estimates.is_last_published = (designs.kind = 'vintage')
        and estimates.hides_seats = (designs.kind = 'projected')
        and (designs.kind != 'projected' or estimates.origin_year >= settings.first_headline_origin)
),

cases as (
    select
        designed.* exclude (actual),
        outcome.value as actual,
        outcome.value - revised_origin.value as actual_change,
        drift.yearly_drift,
        designed.kind = 'projected' or {{ follows_members('years', 'designed.made_in') }} as follows_members
    from designed
    left join {{ ref('int_drift') }} as drift using (release, measure, origin_year)
    left join {{ ref('int_past_chamber_years') }} as years using (member_release, state, chamber, year)
    {% for alias, year in [('outcome', 'year'), ('revised_origin', 'origin_year')] %}
        left join scores as {{ alias }}
            on
                designed.graded_by = {{ alias }}.release and designed.{{ year }} = {{ alias }}.year
                and designed.state = {{ alias }}.state and designed.chamber = {{ alias }}.chamber
                and designed.measure = {{ alias }}.measure
    {% endfor %}
    where outcome.value is not null
),

models as (
    select
        cases.*,
        unnest(list_concat(
            ['nowcast', 'last_value'],
            if({{ is_measure() }}, ['without_votes', 'chamber_model', 'drift'], []),
            if({{ is_measure() }} and len(settings.nowcast_features) > 0, ['without_features'], [])
        )) as model
    from cases
    cross join settings
),

-- What each model gives with no members to follow.
unfollowed as (
    select
        * exclude (predicted),
        case model
            when 'last_value' then origin_value
            when 'drift' then origin_value + horizon * yearly_drift
            when 'chamber_model' then predicted
            when 'without_features' then predicted
            else {{ pushed('predicted', 'push') }}
        end as value,
        {% for level in [80, 95] %}
            if(model in ('last_value', 'drift'), null, {{ revised_half_width(level, 'years_added') }})
                as revised_{{ level }},
        {% endfor %}
    from models
),

bounded as (
    select *, {{ bound_columns('value', 'revised') }} from unfollowed
),

-- without_votes is the nowcast itself, where there are no votes.
followed as (
    select
        bounded.* replace (
            {% for name, theirs in [('value', 'predicted')] + zip(bounds, bounds) | list %}
                coalesce(
                    own.{{ theirs }}, if(model = 'without_votes', nowcast.{{ theirs }}, null), bounded.{{ name }}
                ) as {{ name }}{{ "," if not loop.last }}
            {% endfor %}
        ),
        coalesce(nowcast.evidence, if(bounded.kind = 'projected', 'projection', 'seats')) as evidence
    from bounded
    left join members as own using ({{ member_key }}, follows_members, model)
    left join nowcast using ({{ member_key }}, follows_members)
)

select
    design,
    release,
    model,
    measure,
    chamber,
    state,
    origin_year::integer as origin_year,
    year::integer as year,
    horizon::integer as horizon,
    value as predicted,
    actual,
    {{ bounds | join(', ') }},
    value - origin_value as predicted_change,
    actual_change,
    if(kind = 'vintage', 0, null)::double as revision_sd,
    is_headline,
    evidence
from followed
