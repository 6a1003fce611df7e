{% set fewest_ranked = 4 %}

-- The term's own order, also where it is too unsteady to be printed as ranks.
with terms as (
    select
        state,
        year,
        chamber,
        member_id,
        is_ordered,
        members_ranked,
        dividing_votes,
        party_rank as term_rank,
        party_rank_lower_80 as term_lower,
        party_rank_upper_80 as term_upper
    from {{ ref('learn_term_ranks') }}
),

term_counts as (
    select
        state,
        year,
        chamber,
        member_id,
        term_first_year,
        later_party,
        {% for name in ['votes_cast', 'votes_against_party', 'votes_against_both'] %}
            sum({{ name }}) over (partition by state, chamber, member_id, term_first_year) as {{ name }},
        {% endfor %}
    from {{ ref('legislator_voting') }}
),

placed as (
    select
        *,
        count(party_rank) over caucus as peers,
        -- From 0 at the party's left to 1 at its right.
        (party_rank - 1) / (peers - 1) as career_place,
        (term_rank - 1) / (members_ranked - 1) as term_place,
        least(peers, members_ranked) >= {{ fewest_ranked }}
        and abs(career_place - term_place) >= 0.5
        and if(career_place > term_place, term_upper - 1, members_ranked - term_lower) <= (members_ranked - 1) / 2
            as disagrees,
        -- Those who tie share a rank, from either end.
        count(party_rank) over (partition by state, year, chamber, party, party_rank) as sharing,
        if(party = 'democratic', party_rank, peers + 2 - party_rank - sharing) as from_outside,
        if(party = 'democratic', party_rank_lower_80 = 1, party_rank_upper_80 = peers) as is_near_end,
        if(party = 'democratic', term_lower = 1, term_upper = members_ranked) as is_near_end_in_term,
        term_rank = if(party = 'democratic', 1, max(term_rank) over caucus) as is_end_in_term
    from {{ ref('int_member_scores') }}
    left join terms using (state, year, chamber, member_id)
    left join term_counts using (state, year, chamber, member_id)
    window caucus as (partition by state, year, chamber, party)
),

cautioned as (
    select
        *,
        nullif(concat_ws(
            ' ',
            if(disagrees, format(
                'Our score for the whole career puts this member toward the party''s {}, but the votes of the term '
                || 'from {} {}. Either may mislead: someone who has moved keeps an old score, and a '
                || 'hard-liner who votes no with the other party looks moderate. Of {:t,} contested votes in that '
                || 'term, {:t,} were against most of the party, and {:t,} of those against most of both parties.',
                if(career_place > term_place, 'right', 'left'), term_first_year,
                case
                    when not is_ordered then 'do not bear that out, though they put the party in no steady order'
                    when career_place > term_place then 'toward its left'
                    else 'toward its right'
                end,
                coalesce(votes_cast, 0), coalesce(votes_against_party, 0), coalesce(votes_against_both, 0)
            ), null),
            if(later_party is null, null, format(
                'A later file lists this member {}, so the party may have changed during {}.',
                case later_party
                    when 'democratic' then 'as a Democrat' when 'republican' then 'as a Republican'
                    else 'in neither major party'
                end,
                year
            )),
            if(is_from_partial_years, 'The score rests on only a part of a year''s votes.', null)
        ), '') as caution,
        coalesce(not disagrees, true) and later_party is null as is_consistent
    from placed
),

-- Someone with no score, or a member of neither party with a score further out, may lie beyond.
ends as (
    select
        *,
        bool_or(current_score is null and coalesce(is_near_end_in_term or not is_ordered, true))
            over (partition by state, year, chamber, party)
        or bool_or(current_score is null and party_rank is null and coalesce(party, 'other') = 'other') over sitting
            as has_unscored,
        current_score = if(party = 'democratic', min(current_score) over sitting, max(current_score) over sitting)
        and count(*) over (partition by state, year, chamber, round(current_score, 9)) = 1 as is_outermost
    from cautioned
    window sitting as (partition by state, year, chamber)
)

select
    state,
    year,
    chamber,
    member_id,
    name,
    party,
    district,
    first_year,
    openstates_id,
    score,
    score_sd,
    basis,
    member_release,
    dataset,
    person_id,
    current_score,
    current_sd,
    party_rank,
    party_rank_lower_80,
    party_rank_upper_80,
    roll_calls,
    last_vote_on,
    reason,
    from_outside::integer as rank_from_outside,
    caution,
    first_vote_on,
    coalesce(disagrees, false) as disagrees_with_term,
    case
        when party_rank is null or not is_consistent then null
        when is_outermost and is_ordered and is_near_end_in_term and not has_unscored then 'furthest'
        when is_near_end or (is_ordered and is_end_in_term) then 'might_be'
    end as outermost,
    is_from_partial_years
from ends
order by state, chamber, year, member_id
