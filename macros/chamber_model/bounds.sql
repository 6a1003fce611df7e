{# The half-widths of the chamber model's `estimates`, a query, from its past errors. #}
{% macro chamber_model_bounds(estimates) %}
with cases as (
    {{ estimates }}
),

settings as (
    select * from {{ ref('int_nowcast_settings') }}
),

due as (
    select cases.*, if({{ is_party_median('cases.measure') }}, 'party_gap', cases.measure) as scaled_as
    from cases
    cross join settings
    where cases.is_last_published or cases.origin_year >= settings.first_graded_origin
),

origins as (
    select distinct release, scaled_as, chamber, made_in from due
),

known as (
    select * rename (measure as scaled_as) from {{ ref('int_chamber_model_errors') }}
),

-- The errors of the eight years up to each origin, with the seats and without.
quantiles as (
    select
        release,
        scaled_as,
        chamber,
        origins.made_in,
        {% for level in [80, 95] %}
            quantile_cont(abs(known.scaled_error), {{ level / 100 }}) filter (not known.hides_seats)
                as seen_{{ level }},
            quantile_cont(abs(known.scaled_error), {{ level / 100 }}) filter (known.hides_seats)
                as unseen_{{ level }},
        {% endfor %}
    from origins
    inner join known using (release, scaled_as, chamber)
    where known.known_in between origins.made_in - 7 and origins.made_in
    group by all
    having count(known.scaled_error) >= 100
),

stated as (
    select
        release,
        state,
        chamber,
        year as origin_year,
        sqrt(democratic_error ** 2 + republican_error ** 2) as gap_error,
        chamber_error
    from {{ ref('int_aggregates') }}
),

widened as (
    select
        due.*,
        -- The two parties share the gap's variance.
        if(due.measure = due.scaled_as, 1, sqrt(0.5)) as part,
        -- Past the tested horizons, an error in the trend keeps adding up.
        sqrt(greatest((due.year - due.origin_year) / settings.longest_horizon, 1)) as beyond,
        {% for level in [80, 95] %}
            part * beyond * sqrt(
                quantiles.seen_{{ level }} ** 2 * (due.clock - due.unseen_clock)
                + greatest(quantiles.seen_{{ level }}, quantiles.unseen_{{ level }}) ** 2 * due.unseen_clock
            ) as half_width_{{ level }},
        {% endfor %}
        -- The next release's error for each two years that it adds, by the rule in nowcast/revision.py.
        part * case due.measure
            when 'chamber_median' then stated.chamber_error
            when 'member_distance' then stated.gap_error / 2
            else stated.gap_error
        end as stated_error
    from due
    cross join settings
    left join quantiles using (release, scaled_as, chamber, made_in)
    inner join stated using (release, state, chamber, origin_year)
)

select * exclude (scaled_as, part, beyond, scaled_error, clock, unseen_clock, known_in)
from widened
where
    case
        when predicted + half_width_80 is not null then true
        when is_last_published and {{ is_measure() }}
            then error(
                'Release ' || release || ' has too few years of ' || measure || ' to calibrate a nowcast. '
                || 'Use the publishers'' whole file, which starts in 1993.'
            )
    end
{% endmacro %}
