with settings as (
    select * from {{ ref('int_nowcast_settings') }}
),

links as (
    select * from {{ ref('learn_voter_links') }}
),

-- As in legislator_scores: with no member release as early as the release, a later one says who sat.
chosen as (
    select
        coalesce(releases.member_release, (select min(links.member_release) from links)) as member_release,
        settings.nowcast_through
    from {{ ref('int_member_releases') }} as releases
    inner join settings on releases.release = settings.nowcast_release
),

-- Where many voters are unknown, so is how most of a party voted. Nebraska's ballot has no parties.
well_linked as (
    select member_release, state, year, chamber
    from {{ ref('int_voting_chambers') }}
    where share_linked >= 0.75 and not {{ is_nonpartisan() }}
)

select member_release, state, year, chamber, publisher, voter, member_id, party, elections_seated as term
from links
inner join chosen using (member_release)
inner join {{ ref('int_elections_seated') }} using (state, year, chamber)
semi join well_linked using (member_release, state, year, chamber)
where year <= nowcast_through
