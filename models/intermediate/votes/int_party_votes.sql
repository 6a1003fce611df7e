with roll_calls as not materialized (
    select * from {{ ref('int_roll_calls') }}
),

votes as (
    select state, year, chamber, publisher, session, roll_call, unnest(yeas) as voter, 1 as vote from roll_calls
    union all
    select state, year, chamber, publisher, session, roll_call, unnest(nays) as voter, -1 as vote from roll_calls
),

-- 1 if most of the party's voters said yea, -1 if most said nay, and 0 for a tie or if none voted.
sides as (
    select
        state,
        publisher,
        session,
        roll_call,
        sign(sum(if(party = 'democratic', vote, 0))) as democrats_side,
        sign(sum(if(party = 'republican', vote, 0))) as republicans_side
    from votes
    inner join {{ ref('int_counted_voters') }} using (state, year, chamber, publisher, voter)
    group by all
)

select
    roll_calls.* exclude (yeas, nays),
    democrats_side,
    republicans_side,
    democrats_side * republicans_side = -1 as is_party_line
from roll_calls
left join sides using (state, publisher, session, roll_call)
