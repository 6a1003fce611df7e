with members as (
    select * from {{ ref('legislator_scores') }}
),

sittings as (
    select distinct state, chamber, year from members
),

-- Each member, set beside the year before and the year after where those have a roster.
events as (
    select members.*, steps.event, members.year + steps.step as other_year
    from members
    cross join (values ('arrived', -1), ('left', 1)) as steps (event, step)
),

compared as (
    select
        events.*,
        bool_or(others.member_id = events.member_id and others.chamber = events.chamber) as is_unchanged,
        bool_or(others.chamber = events.chamber) as is_in_chamber,
        count(others.member_id) > 0 as is_in_legislature
    from events
    inner join sittings
        on events.state = sittings.state and events.chamber = sittings.chamber and events.other_year = sittings.year
    left join members as others
        on events.state = others.state and events.person_id = others.person_id and events.other_year = others.year
    group by all
)

select
    state,
    greatest(year, other_year)::integer as year,
    chamber,
    member_id,
    event,
    name,
    party,
    district,
    current_score,
    current_sd,
    person_id,
    case when is_in_chamber then 'switched party' when is_in_legislature then 'changed chamber' end as how
from compared
where is_unchanged is not true
order by state, chamber, year, event, member_id
