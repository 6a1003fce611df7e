with backtest as (
    select
        *,
        -- The change since the origin is graded within one release, so revisions of the level cancel.
        actual_change - predicted_change as change_error,
        actual - predicted as level_error
    from {{ ref('int_backtest') }}
)

select
    design,
    release,
    model,
    measure,
    chamber,
    state,
    origin_year,
    year,
    horizon,
    is_headline,
    evidence,
    level_error,
    change_error,
    actual < lower_80 and not {{ is_within('actual', 80) }} as is_below_80,
    actual > upper_80 and not {{ is_within('actual', 80) }} as is_above_80,
    (upper_80 - lower_80) / 2 as half_width_80,
    {% for level in [80, 95] %}
        {{ is_within('actual', level) }} as is_in_{{ level }},
        {{ is_within('predicted + change_error', level) }} as is_change_in_{{ level }},
        if(revision_sd is null, null, is_in_{{ level }}) as is_in_{{ level }}_with_revision,
    {% endfor %}
from backtest
