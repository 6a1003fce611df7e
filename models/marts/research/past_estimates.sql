{% set promised_figure = "if(recorded.promised = 'change', last_value + actual_change, outcomes.actual)" %}

with recorded as (
    select
        *,
        -- An estimated series starts in the year after its last published one.
        min(year) over (partition by version, state, chamber, measure) - 1 as origin_year,
        if(string_split(version, '.')[:2]::integer[] < [0, 3], 'change', 'level') as promised
    from {{ ref('ref_past_estimates') }}
    -- Real estimates never stand beside the sample's invented numbers. Those made from a release newer
    -- than any here cannot be graded, and would only bring its terms along.
    where
        {{ dataset() }} = 'real'
        and release <= (select max(scores.release) from {{ ref('int_published_scores') }} as scores)
),

published as (
    select * from {{ ref('int_published_scores') }}
),

outcomes as (
    select
        recorded.version, state, year, chamber, measure,
        arg_max(later.value, later.release) as actual,
        max(later.release) as actual_release
    from recorded
    inner join published as later using (state, year, chamber, measure)
    where later.release > recorded.release
    group by all
),

origins_as_known as (
    select state, chamber, measure, year as origin_year, release, value from published
),

-- A later release re-estimates the origin too, so the true change is taken within that release.
origins_as_revised as (
    select state, chamber, measure, year as origin_year, release as actual_release, value from published
)

select
    version,
    state,
    year::integer as year,
    chamber,
    measure,
    recorded.made_on,
    release,
    recorded.value,
    recorded.lower_80,
    recorded.upper_80,
    recorded.lower_95,
    recorded.upper_95,
    outcomes.actual,
    actual_release,
    origin_year::integer as origin_year,
    origins_as_known.value as last_value,
    outcomes.actual - origins_as_revised.value as actual_change,
    recorded.evidence,
    recorded.revision_sd,
    recorded.fingerprint,
    {{ dataset() }} as dataset,
    recorded.promised,
    {% for level in [80, 95] %}
        {{ is_within(promised_figure, level, 'recorded.') }} as promise_held_{{ level }},
    {% endfor %}
    -- Bounds for the change were to be widened so, to say what a later release would print.
    {% for level, z in [(80, 1.28), (95, 1.96)] %}
        if(
            recorded.promised = 'change',
            abs(outcomes.actual - recorded.value)
            <= sqrt((recorded.upper_{{ level }} - recorded.value) ** 2 + ({{ z }} * recorded.revision_sd) ** 2),
            promise_held_{{ level }}
        ) as level_held_{{ level }},
    {% endfor %}
from recorded
left join outcomes using (version, state, year, chamber, measure)
left join origins_as_known using (state, chamber, measure, origin_year, release)
left join origins_as_revised using (state, chamber, measure, origin_year, actual_release)
order by version, state, chamber, measure, year
