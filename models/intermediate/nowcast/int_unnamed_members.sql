{% set fewest_votes = size('fewest_votes') %}

-- Their votes count toward the chamber's figures, but give no score of their own and move no published one.
with votes as (
    select state, member_id, sum(votes) as votes
    from {{ ref('learn_ideal_points') }}
    semi join {{ ref('int_shown_release') }} using (member_release)
    where span = 'recent'
    group by all
)

select
    state,
    member_id,
    case
        when votes < {{ fewest_votes }} then 'We hold fewer than {{ fewest_votes }} of this member''s contested votes.'
        when has_enough_votes then 'The party''s votes do not put its members in any steady order.'
        else 'Too few of this member''s votes divided the party to show a place in it.'
    end as reason
from votes
left join {{ ref('int_unordered_members') }} as unordered using (state, member_id)
where votes > 0 and (votes < {{ fewest_votes }} or unordered.member_id is not null)
