with pushes as (
    {% if var('nowcast_features') %}
        {{ unbundle(ref('learn_backtest'), 'pushes') }}
    {% else %}
        -- With no features, today's estimates need not wait for the backtest.
        select '' as release, 0 as lag, 0 as made_in, '' as state, 0::double as push
        where false
    {% endif %}
),

origin as (
    select releases.*, releases.last_year as made_in
    from {{ ref('int_member_releases') }} as releases
    inner join {{ ref('int_nowcast_settings') }} as settings on releases.release = settings.nowcast_release
    where releases.member_release is not null
)

select
    origin.member_release,
    state,
    release,
    made_in,
    origin.live_cutoff as scores_through,
    origin.newer_by,
    greatest(today.today, made_in) as today,
    coalesce(pushes.push, 0) as push
from origin
cross join {{ ref('int_today') }} as today
cross join {{ ref('ref_states') }}
left join pushes using (release, lag, made_in, state)
