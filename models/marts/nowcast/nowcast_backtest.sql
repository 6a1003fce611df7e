with settings as (
    select * from {{ ref('int_nowcast_settings') }}
),

scores as (
    select * from {{ ref('int_published_scores') }}
),

estimates as (
    select * from {{ ref('learn_nowcast') }}
),

designed as (
    select estimates.*, 'rolling' as design, estimates.release as graded_by
    from estimates
    inner join settings on estimates.release = settings.nowcast_release
    where estimates.origin_year >= 2004 and not estimates.is_last_published
    union all
    select estimates.*, 'vintage' as design, settings.newest_release as graded_by
    from estimates
    inner join settings on estimates.release < settings.newest_release
    where estimates.is_last_published
),

-- A release is widened by the revisions seen up to its own day. The oldest had seen none, and
-- takes those between later releases. Neither has the revision that is being graded.
revisions as (
    select
        releases.release,
        pairs.measure,
        coalesce(
            {% for seen in ['pairs.later_release <= releases.release', 'pairs.earlier_release > releases.release'] %}
                sqrt(
                    sum(pairs.squared) filter (where {{ seen }})
                    / sum(pairs.n) filter (where {{ seen }})
                ){{ "," if not loop.last }}
            {% endfor %}
        ) as revision_sd
    from (select distinct release from scores) as releases
    cross join {{ ref('int_revisions') }} as pairs
    where pairs.age = 0
    group by all
),

cases as (
    select
        designed.*,
        designed.year - designed.origin_year as horizon,
        origin.value as origin_value,
        outcome.value as actual,
        outcome.value - revised_origin.value as actual_change,
        drift.yearly_drift,
        if(designed.design = 'vintage', revisions.revision_sd, null) as revision_sd
    from designed
    left join {{ ref('int_drift') }} as drift using (release, measure, origin_year)
    left join revisions using (release, measure)
    {% for alias, release, year in [
        ('origin', 'release', 'origin_year'), ('outcome', 'graded_by', 'year'), ('revised_origin', 'graded_by', 'origin_year')
    ] %}
        left join scores as {{ alias }}
            on
                designed.{{ release }} = {{ alias }}.release and designed.{{ year }} = {{ alias }}.year
                and designed.state = {{ alias }}.state and designed.chamber = {{ alias }}.chamber
                and designed.measure = {{ alias }}.measure
    {% endfor %}
    where outcome.value is not null
),

by_model as (
    select *, 'nowcast' as model from cases
    {% for model, predicted in [('last_value', 'origin_value'), ('drift', 'origin_value + horizon * yearly_drift')] %}
        union all by name
        select
            * exclude (predicted, lower_80, upper_80, lower_95, upper_95),
            {{ predicted }} as predicted,
            '{{ model }}' as model
        from cases
    {% endfor %}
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
    predicted,
    actual,
    lower_80,
    upper_80,
    lower_95,
    upper_95,
    predicted - origin_value as predicted_change,
    actual_change,
    revision_sd,
    design = 'vintage' or (origin_year >= 2010 and horizon <= 4) as is_headline
from by_model
order by design, release, model, measure, chamber, state, origin_year, year
