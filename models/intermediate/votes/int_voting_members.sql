with links as (
    select distinct member_release, state, year, chamber, member_id, member_number, party
    from {{ ref('int_linked_voters') }}
    semi join {{ ref('int_shown_release') }} using (member_release)
),

terms as (
    select *, min(year) over (partition by state, chamber, elections_seated) as term_first_year
    from {{ ref('int_elections_seated') }}
)

select
    links.*,
    terms.term_first_year,
    -- Nebraska's ballot has no parties.
    if(
        party in ('democratic', 'republican') and doubts.later_party is null and not {{ is_nonpartisan() }},
        party,
        null
    ) as counted_party,
    -- Where many voters are unknown, so is how most of a party voted.
    chambers.share_linked >= {{ size('least_share_linked') }} as is_well_linked
from links
cross join {{ ref('int_nowcast_settings') }} as settings
inner join terms using (state, year, chamber)
inner join {{ ref('int_voting_chambers') }} as chambers using (member_release, state, year, chamber)
left join {{ ref('int_party_doubts') }} as doubts using (member_id, year)
where year <= settings.nowcast_through
