with links as (
    select * from {{ ref('learn_voter_links') }}
    semi join {{ ref('int_shown_release') }} using (member_release)
),

-- Where many voters are unknown, so is how most of a party voted. Nebraska's ballot has no parties.
well_linked as (
    select member_release, state, year, chamber
    from {{ ref('int_voting_chambers') }}
    where share_linked >= 0.75 and not {{ is_nonpartisan() }}
)

select member_release, state, year, chamber, publisher, voter, member_id, party, elections_seated as term
from links
cross join {{ ref('int_nowcast_settings') }} as settings
inner join {{ ref('int_elections_seated') }} using (state, year, chamber)
semi join well_linked using (member_release, state, year, chamber)
where year <= settings.nowcast_through
