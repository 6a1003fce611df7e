with party_line as (
    select roll_calls.*, sides.democrats_side
    from {{ ref('int_roll_calls') }} as roll_calls
    inner join {{ ref('int_party_votes') }} as sides using (state, publisher, session, roll_call)
    where sides.is_party_line
),

votes as (
    select state, year, chamber, publisher, unnest(yeas) as voter, democrats_side = 1 as is_with_democrats
    from party_line
    union all
    select state, year, chamber, publisher, unnest(nays) as voter, democrats_side = -1 as is_with_democrats
    from party_line
),

tallies as (
    select *, count(*) as votes from votes
    group by all
),

voters as (
    select * from {{ ref('int_counted_voters') }}
    where member_id is not null and party in ('democratic', 'republican')
)

select
    state,
    year,
    chamber,
    member_id,
    coalesce(sum(votes), 0)::integer as party_line_votes,
    coalesce(sum(votes) filter (is_with_democrats = (party = 'democratic')), 0)::integer as votes_with_party
from voters
left join tallies using (state, year, chamber, publisher, voter)
group by all
