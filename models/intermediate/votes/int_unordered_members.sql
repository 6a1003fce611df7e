-- Members of a party that can be ranked, whom no term's votes since the member release have placed in it.
with members as (
    select
        *,
        count(*) over (partition by state, year, chamber, party) as caucus
    from {{ ref('int_term_members') }}
    inner join {{ ref('int_voting_chambers') }} using (state, year, chamber)
    semi join {{ ref('int_shown_release') }} using (member_release)
    where party in ('democratic', 'republican') and not is_scored and not {{ is_nonpartisan() }}
)

select state, member_id, bool_or(ranks.is_ordered is not null) as has_enough_votes
from members
left join {{ ref('learn_term_ranks') }} as ranks using (state, year, chamber, member_id)
group by all
having max(caucus) >= 3 and not coalesce(bool_or(ranks.is_ordered), false)
