with members as (
    select state, year, chamber, member_id, person_id, party from {{ ref('legislator_scores') }}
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

changes as (
    select events.*
    from events
    semi join sittings
        on events.state = sittings.state and events.chamber = sittings.chamber and events.other_year = sittings.year
    anti join members as same
        on events.member_id = same.member_id and events.chamber = same.chamber and events.other_year = same.year
),

compared as (
    select
        changes.*,
        bool_or(others.chamber = changes.chamber and others.party != changes.party) as has_other_party,
        bool_or(others.chamber != changes.chamber) as has_other_chamber
    from changes
    left join members as others
        on changes.state = others.state and changes.person_id = others.person_id and changes.other_year = others.year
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
    compared.party,
    district,
    current_score,
    current_sd,
    compared.person_id,
    case
        when has_other_party then if(is_relisted, 'relisted', 'switched party')
        when has_other_chamber then 'changed chamber'
        when sits_two_years_off then 'unlisted for a year'
    end as how,
    {{ dataset() }} as dataset
from compared
left join relisted using (state, person_id)
inner join {{ ref('legislator_scores') }} using (state, year, chamber, member_id)
left join two_years_off using (state, chamber, member_id, far_year)
order by state, chamber, year, event, member_id
