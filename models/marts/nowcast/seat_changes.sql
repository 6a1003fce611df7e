with members as (
    select * from {{ ref('legislator_scores') }}
),

sittings as (
    select distinct state, chamber, year from members
),

spells as (
    select state, person_id, party as own_party, min(year) as first_listed, max(year) as last_listed
    from members
    group by all
),

-- A member release can give someone the wrong party for a term. That looks like a switch and a switch back.
relisted as (
    select distinct state, person_id, true as is_relisted
    from members
    inner join spells using (state, person_id)
    where members.party != spells.own_party and members.year > spells.first_listed and members.year < spells.last_listed
),

-- Each member, set beside the year before and the year after where those have a roster.
events as (
    select members.*, steps.event, members.year + steps.step as other_year, members.year + 2 * steps.step as far_year
    from members
    cross join (values ('arrived', -1), ('left', 1)) as steps (event, step)
),

compared as (
    select
        events.*,
        bool_or(others.member_id = events.member_id and others.chamber = events.chamber) as is_unchanged,
        bool_or(others.chamber = events.chamber and others.party != events.party) as has_other_party,
        bool_or(others.chamber != events.chamber) as has_other_chamber
    from events
    inner join sittings
        on events.state = sittings.state and events.chamber = sittings.chamber and events.other_year = sittings.year
    left join members as others
        on events.state = others.state and events.person_id = others.person_id and events.other_year = others.year
    group by all
),

two_years_off as (
    select state, chamber, member_id, year as far_year, true as sits_two_years_off from members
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
    case
        when has_other_party then if(is_relisted, 'relisted', 'switched party')
        when has_other_chamber then 'changed chamber'
        when sits_two_years_off then 'unlisted for a year'
    end as how
from compared
left join relisted using (state, person_id)
left join two_years_off using (state, chamber, member_id, far_year)
where is_unchanged is not true
order by state, chamber, year, event, member_id
