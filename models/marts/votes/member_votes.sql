with roll_calls as not materialized (
    select * from {{ ref('int_member_votes') }}
    semi join {{ ref('int_shown_release') }} using (member_release)
),

votes as (
    select
        roll_call_id,
        state,
        year,
        chamber,
        unnest(yeas || nays) as member_number,
        if(generate_subscripts(yeas || nays, 1) <= len(yeas), 'yea', 'nay') as vote
    from roll_calls
)

select roll_call_id, member_id, state, vote, year, chamber, {{ dataset() }} as dataset
from votes
inner join {{ ref('int_voting_members') }} using (state, year, chamber, member_number)
