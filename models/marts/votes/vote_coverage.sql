with chosen as (
    select shown.*, settings.nowcast_through
    from {{ ref('int_shown_release') }} as shown
    cross join {{ ref('int_nowcast_settings') }} as settings
),

-- With no member release as early as the release, the votes are counted but cannot be used.
voting as (
    select
        chambers.* replace (
            if(
                chosen.scoring_release is null and chambers.member_release != 'none',
                'No member release is as early as the release being extended.',
                chambers.reason
            ) as reason
        )
    from {{ ref('int_voting_chambers') }} as chambers
    inner join chosen using (member_release)
),

members as (
    select distinct member_release, member_id, party, score from {{ ref('int_sitting_members') }}
),

points as (
    select
        state,
        year,
        chamber,
        ends_against_middle,
        point,
        score,
        if({{ is_nonpartisan() }}, 'all', party) as party
    from {{ ref('learn_ideal_points') }}
    inner join members using (member_release, member_id)
    semi join chosen on members.member_release = chosen.scoring_release
    where span = 'pooled'
),

within_parties as (
    select
        *,
        score - avg(score) over party as score_gap,
        point - avg(point) filter (where score is not null) over party as point_gap
    from points
    window party as (partition by state, year, chamber, party)
),

fits as (
    select
        state,
        year,
        chamber,
        count(score)::integer as bridge_members,
        max(ends_against_middle)::integer as ends_against_middle,
        -- Rounded, since the order of a parallel sum moves its last digits.
        if(count(score) >= 5, round(corr(point_gap, score_gap), 4), null) as correlation
    from within_parties
    group by all
),

years as (
    select unnest(range(min(voting.year), max(chosen.nowcast_through) + 1))::integer as year
    from voting
    cross join chosen
),

chambers as (
    select distinct state, chamber from {{ ref('ref_chamber_sizes') }}
),

explained as (
    select
        *,
        case
            when coalesce(roll_calls, 0) = 0 then 'No stored file has contested floor votes for this year.'
            else reason
        end as cause
    from chambers
    cross join years
    left join voting using (state, year, chamber)
    left join fits using (state, year, chamber)
)

select
    state,
    year,
    chamber,
    if(roll_calls > 0, source_file, null) as source_file,
    coalesce(roll_calls, 0) as roll_calls,
    share_linked,
    if(isfinite(correlation), correlation, null) as correlation,
    cause is null as is_used,
    cause as reason,
    bridge_members,
    ends_against_middle,
    {{ dataset() }} as dataset
from explained
order by state, year, chamber
