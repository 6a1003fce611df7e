-- Where a roster says who sits, nobody sits twice, and from 2022 the members of each party fill its seats.
-- A member release's own years are left out: they list everyone who sat at any time in the year.
with members as (
    select scores.*, rosters.precedence
    from {{ ref('legislator_scores') }} as scores
    inner join {{ ref('int_roster_seats') }} as rosters using (state, year, chamber)
    where rosters.source_file not like 'members/%'
),

counted as (
    select
        state,
        year,
        chamber,
        precedence,
        count(*) filter (party = 'democratic') as democrats,
        count(*) filter (party = 'republican') as republicans
    from members
    group by all
)

-- A member_id is a person's id and a party's letter.
select state, year, left(member_id, -2) || ' sits twice' as fault
from members
group by state, year, left(member_id, -2)
having count(*) > 1
union all
select state, year, 'the members of the ' || chamber || ' differ from its seats' as fault
from counted
inner join {{ ref('chamber_composition') }} as composition using (state, year, chamber)
left join {{ ref('int_seats') }} as seats using (state, year, chamber)
where
    year >= 2022
    and not {{ is_nonpartisan() }}
    -- A table of seats that was added after the roster overrules it.
    and coalesce(seats.precedence, 0) <= greatest(counted.precedence, 0)
    and (counted.democrats, counted.republicans) is distinct from (composition.democrats, composition.republicans)
