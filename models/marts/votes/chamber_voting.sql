{% set fewest_roll_calls = size('fewest_votes') %}

with roll_calls as (
    select roll_calls.*, repeats.times_recorded
    from {{ ref('roll_calls') }} as roll_calls
    inner join {{ ref('int_roll_calls') }} as repeats using (roll_call_id)
    where is_counted
),

-- By the members who voted, so that it needs no table of seats.
larger as (
    select
        *,
        sum(democratic_yeas + democratic_nays - republican_yeas - republican_nays) over sitting as lead,
        case when lead > 0 then 'democratic' when lead < 0 then 'republican' end as larger_party,
        if(lead > 0, {{ is_united('democratic') }}, {{ is_united('republican') }}) as is_larger_united,
        if(lead > 0, {{ side_of('democratic') }}, {{ side_of('republican') }}) as larger_side
    from roll_calls
    window sitting as (partition by state, year, chamber)
),

counted as (
    select
        state,
        year,
        chamber,
        larger_party,
        count(*)::integer as roll_calls,
        sum(is_party_line::integer)::integer as party_line_votes,
        min(voted_on) as first_vote_on,
        max(voted_on) as last_vote_on,
        sum(times_recorded)::integer as roll_calls_with_repeats,
        sum(times_recorded * is_party_line::integer)::integer as party_line_votes_with_repeats,
        sum({{ is_united_party_line() }}::integer)::integer as united_party_line_votes,
        sum((larger_party is not null and not is_larger_united)::integer)::integer as splits,
        sum((is_party_line and larger_side * (yeas - nays) < 0)::integer)::integer as losses
    from larger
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
    if(counted.roll_calls is null, null, partial_reason) as partial_reason,
    roll_calls_with_repeats,
    party_line_votes_with_repeats,
    {{ dataset() }} as dataset,
    united_party_line_votes,
    larger_party,
    if(larger_party is null, null, splits) as larger_party_splits,
    if(larger_party is null, null, losses) as larger_party_losses
from {{ ref('vote_coverage') }}
left join counted using (state, year, chamber)
left join {{ ref('int_partial_years') }} using (state, year, chamber)
order by state, year, chamber
