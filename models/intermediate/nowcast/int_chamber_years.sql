with settings as (
    select * from {{ ref('int_nowcast_settings') }}
),

members as (
    select
        *,
        coalesce(year - lag(year) over career > 1, true) as is_new
    from {{ ref('int_sitting_members') }}
    window career as (partition by member_release, member_id, chamber order by year)
),

rosters as (
    select
        member_release,
        state,
        chamber,
        year,
        any_value(source) as source,
        max(precedence) as precedence,
        max(as_of) as as_of,
        not bool_or(is_from_release) as is_snapshot,
        count(*) filter (where party = 'democratic') as democrats,
        count(*) filter (where party = 'republican') as republicans,
        count(*) filter (where party = 'other') as others,
        avg(is_new::integer) as share_new
    from members
    group by all
),

-- Older releases are followed as far as the newest can grade them.
years as (
    select
        rosters.member_release,
        state,
        chamber,
        unnest(generate_series(
            min(rosters.year), greatest(max(rosters.year), spans.last_year, settings.last_published_year)
        ))::integer as year
    from rosters
    left join {{ ref('int_chamber_spans') }} as spans using (state, chamber)
    cross join settings
    group by rosters.member_release, state, chamber, spans.last_year, settings.last_published_year
),

steps as (
    select
        *,
        elections.elections_seated - lag(elections.elections_seated) over series as elections,
        if(lag(rosters.source) over series is null, null, rosters.share_new) as step_turnover,
        rosters.democrats / nullif(rosters.democrats + rosters.republicans, 0) as democratic_share,
        democratic_share - lag(democratic_share) over series as step_swing
    from years
    inner join {{ ref('int_elections_seated') }} as elections using (state, chamber, year)
    left join rosters using (member_release, state, chamber, year)
    window series as (partition by member_release, state, chamber order by year)
),

-- A year with no roster turns over as the chamber's earlier years did, with an election or without.
planned as (
    select
        steps.* exclude (democrats, republicans, others),
        seats.democrats,
        seats.republicans,
        seats.others,
        list_avg(list(steps.step_turnover) over earlier) as usual_turnover,
        sqrt(list_avg(list(steps.step_swing ** 2) over earlier)) as usual_swing,
        seats.democratic_share is not null and (
            steps.source is null or (
                steps.source = 'roster' and seats.precedence > greatest(steps.precedence, 0)
                and (seats.democrats, seats.republicans, coalesce(seats.others, steps.others))
                != (steps.democrats, steps.republicans, steps.others)
            )
        ) as seats_decide
    from steps
    left join {{ ref('int_seats') }} as seats using (state, chamber, year)
    window earlier as (
        partition by member_release, state, chamber, steps.elections order by year
        rows between unbounded preceding and 1 preceding
    )
)

select
    member_release,
    state,
    chamber,
    year,
    source is not null as has_roster,
    {% for party in ['democrats', 'republicans', 'others'] %}
        if(seats_decide, {{ party }}, null) as {{ party }},
    {% endfor %}
    coalesce(is_snapshot, false) as is_snapshot,
    coalesce(usual_turnover, 0) as turnover,
    coalesce(usual_swing, 0) as swing_sd,
    max(if(has_roster, year, null)) over so_far as roster_year,
    arg_max_null(as_of, if(has_roster, year, null)) over so_far as as_of,
    coalesce(max(if(seats_decide, year, null)) over so_far, 0) as seats_year
from planned
window so_far as (partition by member_release, state, chamber order by year)
