{% set fewest_roll_calls, least_share = size('fewest_votes'), size('least_share_linked') %}

with roll_calls as (
    select * from {{ ref('int_roll_calls') }}
),

links as (
    select * from {{ ref('learn_voter_links') }}
),

members as (
    select * from {{ ref('int_sitting_members') }}
),

by_file as (
    select state, year, chamber, source_file, count(*) filter (is_telling) as roll_calls
    from roll_calls
    group by all
),

counted as (
    select
        state,
        year,
        chamber,
        max_by(source_file, (roll_calls, source_file)) as source_file,
        sum(roll_calls)::integer as roll_calls
    from by_file
    group by all
),

linked as (
    select
        member_release,
        state,
        year,
        chamber,
        sum(if(member_id is null, 0, votes)) / sum(votes) as share_linked
    from links
    group by all
),

listed as (
    select member_release, state, year, chamber, true as is_listed, bool_or(source = 'member_file') as is_scored
    from members
    group by all
),

releases as (
    select member_release from listed
    union
    select 'none' as member_release from counted
    where not exists (select 1 from listed)
)

select
    member_release,
    state,
    year,
    chamber,
    source_file,
    roll_calls,
    share_linked,
    case
        when member_release = 'none' then 'There is no member release, so no published scores to set the votes against.'
        when is_listed is null then 'No roster or member release says who sat in this year.'
        when roll_calls < {{ fewest_roll_calls }}
            then format('Too few contested floor votes: {}, where {{ fewest_roll_calls }} are needed.', roll_calls)
        when share_linked < {{ least_share }}
            then format(
                'Too few votes could be linked to a member: {:.0f}%, where {:.0f}% are needed.',
                floor(100 * share_linked), 100.0 * {{ least_share }}
            )
    end as reason,
    coalesce(is_scored, false) as is_scored
from counted
cross join releases
left join linked using (member_release, state, year, chamber)
left join listed using (member_release, state, year, chamber)
