with sitting as (
    select * from {{ ref('int_sitting_members') }}
),

chosen as (
    select * from {{ ref('int_shown_release') }}
),

members as (
    {{ unbundle(ref('learn_today'), 'members') }}
),

ranks as (
    {{ unbundle(ref('learn_today'), 'ranks') }}
),

-- Earlier votes are behind the published score.
votes as (
    select
        member_release,
        member_id,
        sum(votes)::integer as roll_calls,
        min(first_vote_on)::date as first_vote_on,
        max(last_vote_on)::date as last_vote_on,
        bool_and(partial_reason is not null) as is_from_partial_years
    from {{ ref('learn_ideal_points') }}
    left join {{ ref('int_partial_years') }} using (state, year, chamber)
    where span = 'recent' and votes > 0
    group by all
),

voting_years as (
    select member_release, state, year, chamber, true as has_votes
    from {{ ref('int_voting_chambers') }}
    where reason is null
),

scored as (
    select
        sitting.* exclude (score),
        chosen.scoring_release,
        if(chosen.scoring_release is null, null, sitting.score) as published_score,
        members.* exclude (member_id),
        votes.* exclude (member_release, member_id),
        unnamed.reason as why_unnamed,
        current_score is not null and why_unnamed is null as uses_votes,
        bool_or(voting_years.has_votes) over (partition by member_id) as sat_with_votes
    from sitting
    inner join chosen using (member_release)
    left join members using (member_id)
    left join votes using (member_release, member_id)
    left join {{ ref('int_unnamed_members') }} as unnamed using (state, member_id)
    left join voting_years using (member_release, state, year, chamber)
)

select
    state,
    year::integer as year,
    chamber,
    member_id,
    name,
    party,
    district,
    first_year::integer as first_year,
    openstates_id,
    coalesce(published_score, voted_score) as score,
    if(published_score is null, voted_sd, null) as score_sd,
    case
        when published_score is not null then 'published'
        when voted_score is not null then 'votes'
        else 'none'
    end as basis,
    scoring_release as member_release,
    {{ dataset() }} as dataset,
    person_id,
    current_score,
    current_sd,
    ranks.rank::integer as party_rank,
    ranks.lower_80::integer as party_rank_lower_80,
    ranks.upper_80::integer as party_rank_upper_80,
    if(uses_votes, roll_calls, null) as roll_calls,
    if(uses_votes, last_vote_on, null) as last_vote_on,
    case
        when current_score is not null then null
        when scoring_release is null then 'There is no member release to give scores their scale.'
        when published_score is not null then 'Too few of the state''s members have scores to update this one.'
        when why_unnamed is not null then why_unnamed
        when roll_calls is not null then 'The votes that we hold cannot be set on the published scale surely enough.'
        when sat_with_votes then 'None of the votes that we hold could be linked to this member.'
        else 'We hold no usable votes from this member''s time in office.'
    end as reason,
    if(uses_votes, first_vote_on, null) as first_vote_on,
    coalesce(published_score is null and uses_votes and is_from_partial_years, false) as is_from_partial_years
from scored
inner join {{ ref('int_chamber_spans') }} as spans using (state, chamber)
left join ranks using (state, chamber, year, member_id)
where year <= spans.last_year
