with members as (
    select
        state,
        year,
        chamber,
        list(member_number order by member_number) as numbers,
        list(member_id order by member_number) as ids
    from {{ ref('int_voting_members') }}
    group by all
),

-- Joined before the lists are opened, since DuckDB would hold the millions of votes in memory for a join.
roll_calls as (
    select *, yeas || nays as voters from {{ ref('int_member_votes') }}
    semi join {{ ref('int_shown_release') }} using (member_release)
    inner join members using (state, year, chamber)
)

select
    roll_call_id,
    unnest(list_select(ids, list_transform(voters, lambda voter: list_position(numbers, voter)))) as member_id,
    state,
    if(generate_subscripts(voters, 1) <= len(yeas), 'yea', 'nay') as vote,
    year,
    chamber,
    {{ dataset() }} as dataset
from roll_calls
