{% set fewest_votes = 20 %}

select
    state,
    year,
    chamber,
    member_id,
    person_id,
    name,
    members.party,
    party_line_votes,
    votes_with_party,
    if(party_line_votes >= {{ fewest_votes }}, votes_with_party / party_line_votes, null) as share_with_party,
    term_first_year,
    party_rank::integer as party_rank,
    party_rank_lower_80::integer as party_rank_lower_80,
    party_rank_upper_80::integer as party_rank_upper_80,
    members_ranked::integer as members_ranked,
    dividing_votes::integer as dividing_votes,
    {{ dataset() }} as dataset
from {{ ref('int_term_members') }} as members
left join {{ ref('int_party_loyalty') }} using (state, year, chamber, member_id)
left join {{ ref('learn_term_ranks') }} using (state, year, chamber, member_id)
order by state, chamber, year, member_id
