{% set fewest_roll_calls = 20 %}

with votes as (
    select * from {{ ref('int_party_votes') }}
),

counted as (
    select
        state,
        year,
        chamber,
        count(*)::integer as roll_calls,
        sum(is_party_line::integer)::integer as party_line_votes,
        min(voted_on) as first_vote_on,
        max(voted_on) as last_vote_on,
        sum(times_recorded)::integer as roll_calls_with_repeats,
        sum(times_recorded * is_party_line::integer)::integer as party_line_votes_with_repeats
    from votes
    group by all
)

select
    state,
    year,
    chamber,
    counted.roll_calls,
    party_line_votes,
    first_vote_on,
    last_vote_on,
    if(counted.roll_calls is null, null, partial_reason is not null) as is_partial,
    if(counted.roll_calls >= {{ fewest_roll_calls }}, party_line_votes / counted.roll_calls, null) as party_line_share,
    partial_reason,
    roll_calls_with_repeats,
    party_line_votes_with_repeats,
    {{ dataset() }} as dataset
from {{ ref('vote_coverage') }}
left join counted using (state, year, chamber)
left join {{ ref('int_partial_years') }} using (state, year, chamber)
order by state, year, chamber
