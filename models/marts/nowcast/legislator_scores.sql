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
    select member_release, member_id, sum(votes)::integer as roll_calls, max(last_vote_on)::date as last_vote_on
    from {{ ref('learn_ideal_points') }}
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
        bool_or(voting_years.has_votes) over (partition by member_id) as sat_with_votes
    from sitting
    inner join chosen using (member_release)
    left join members using (member_id)
    left join votes using (member_release, member_id)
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
    if(current_score is null, null, roll_calls) as roll_calls,
    if(current_score is null, null, last_vote_on) as last_vote_on,
    case
        when current_score is not null then null
        when scoring_release is null then 'There is no member release to give scores their scale.'
        when published_score is not null then 'Too few of the state''s members have scores to update this one.'
        when roll_calls is not null then 'Their contested votes say too little of where they stand in their party.'
        when sat_with_votes then 'None of the votes that we hold could be linked to them.'
        else 'We hold no usable votes from their time in office.'
    end as reason
from scored
inner join {{ ref('int_chamber_spans') }} as spans using (state, chamber)
left join ranks using (state, chamber, year, member_id)
where year <= spans.last_year
order by state, chamber, year, member_id
