-- A roster shows one day, and may lag. So only a later file can show that someone left their party in a year.
with members as (
    select state, year, chamber, member_id, person_id, party, source_file
    from {{ ref('int_sitting_members') }}
    semi join {{ ref('int_shown_release') }} using (member_release)
),

last_years as (
    select * from members
    where party in ('democratic', 'republican')
    qualify year = max(year) over (partition by member_id)
),

rosters as (
    select last_years.member_id, last_years.year, later.party as later_party, later.source_file, 1 as preference
    from last_years
    inner join members as later
        on last_years.person_id = later.person_id and later.year between last_years.year and last_years.year + 1
    where
        later.party != last_years.party
        -- A release lists a switcher under both parties in one year, and the one that they joined goes on.
        and not exists (
            select 1 from members as earlier
            where earlier.member_id = later.member_id and earlier.year < last_years.year
        )
),

listed as (
    select links.member_id, links.year, voters.party as later_party, voters.source_file, 2 as preference
    from {{ ref('learn_voter_links') }} as links
    semi join {{ ref('int_shown_release') }} using (member_release)
    inner join {{ ref('int_voters') }} as voters using (member_release, state, year, chamber, publisher, voter)
    inner join last_years on links.member_id = last_years.member_id and links.year = last_years.year
    where
        voters.party != links.party
        -- Where an id was a namesake's, so is the party.
        and if(voters.openstates_id is null, voters.votes > voters.roll_calls / 4, links.linked_by = 'id')
        -- A file of votes may lag a switch, too.
        and (last_years.person_id, voters.party) not in (select members.person_id, members.party from members)
),

evidence as (
    select * from rosters
    union all
    select * from listed
)

select member_id, year, later_party, source_file from evidence
qualify row_number() over (partition by member_id, year order by preference, later_party, source_file) = 1
