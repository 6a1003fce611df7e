{% set fewest_votes = size('fewest_votes') %}

with roll_calls as (
    select
        roll_call_id,
        voted_on,
        is_party_line,
        {{ is_united_party_line() }} as is_united,
        {{ side_of('democratic') }} as democrats_side,
        {{ side_of('republican') }} as republicans_side
    from {{ ref('roll_calls') }}
    where is_counted
),

votes as (
    select
        state,
        year,
        chamber,
        member_id,
        roll_calls.*,
        if(vote = 'yea', 1, -1) as side,
        side * case counted_party when 'democratic' then democrats_side when 'republican' then republicans_side end
            as loyalty
    from {{ ref('member_votes') }}
    inner join roll_calls using (roll_call_id)
    inner join {{ ref('int_voting_members') }} using (state, year, chamber, member_id)
),

ranks as (
    select * from {{ ref('learn_term_ranks') }}
    where is_ordered
),

counts as (
    select
        state,
        year,
        chamber,
        member_id,
        count(*)::integer as votes_cast,
        min(voted_on) as first_vote_on,
        max(voted_on) as last_vote_on,
        {% for name, condition in [
            ('party_line_votes', 'is_party_line'),
            ('votes_with_party', 'is_party_line and loyalty = 1'),
            ('united_party_line_votes', 'is_united'),
            ('united_votes_with_party', 'is_united and loyalty = 1'),
            ('votes_against_party', 'loyalty = -1'),
        ] %}
            (sum(({{ condition }})::integer) filter (loyalty is not null))::integer as {{ name }},
        {% endfor %}
        sum((democrats_side = -side and republicans_side = -side)::integer)::integer as votes_against_both
    from votes
    group by all
)

select
    state,
    year,
    chamber,
    member_id,
    person_id,
    name,
    members.party,
    counts.party_line_votes,
    votes_with_party,
    if(counts.party_line_votes >= {{ fewest_votes }}, votes_with_party / counts.party_line_votes, null)
        as share_with_party,
    term_first_year,
    party_rank::integer as party_rank,
    party_rank_lower_80::integer as party_rank_lower_80,
    party_rank_upper_80::integer as party_rank_upper_80,
    members_ranked::integer as members_ranked,
    dividing_votes::integer as dividing_votes,
    {{ dataset() }} as dataset,
    votes_against_both,
    if(votes_cast is null, null, chambers.is_partial or votes_cast < chambers.roll_calls / 2) as is_partial,
    votes_cast,
    counts.first_vote_on,
    counts.last_vote_on,
    votes_against_party,
    counts.united_party_line_votes,
    united_votes_with_party,
    later_party,
    case
        when chambers.roll_calls is null then 'We hold no contested floor votes of this chamber and year.'
        when later_party is not null
            then 'A later file gives this member another party, so we count no vote for or against this one.'
        when votes_cast is null and merged.member_id is not null
            then 'The file of votes merges this member with a namesake, so we cannot tell their votes apart.'
        when votes_cast is null
            then 'The file of votes has no yea or nay under this member''s name. That does not show an absence.'
    end as reason
from {{ ref('int_term_members') }} as members
left join counts using (state, year, chamber, member_id)
left join ranks using (state, year, chamber, member_id)
left join {{ ref('chamber_voting') }} as chambers using (state, year, chamber)
left join {{ ref('int_merged_members') }} as merged using (state, year, chamber, member_id)
order by state, chamber, year, member_id
