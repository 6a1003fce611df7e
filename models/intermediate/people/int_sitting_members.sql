with records as (
    {{ unbundle(ref('learn_people'), 'records') }}
),

links as (
    {{ unbundle(ref('learn_people'), 'links') }}
),

released as (
    select
        scores.* exclude (record_id, career_id, name),
        records.person_id,
        min(scores.year) over (partition by member_release, state, record_id) as joined_in
    from {{ ref('stg_member_scores') }} as scores
    inner join records using (member_release, state, record_id)
),

listed as (
    select
        rosters.*,
        links.person_id,
        links.roster_name
    from {{ ref('int_roster_members') }} as rosters
    inner join links
        on
            rosters.member_release = links.member_release
            and rosters.state = links.state
            and rosters.roster_id = links.roster_id
            and rosters.year between links.first_year and links.last_year
),

-- The party that the release last gives a person, and whether a roster of that year had them in the other one.
last_released as (
    select
        released.member_release,
        released.person_id,
        released.party,
        listed.party as mistaken_party
    from released
    left join listed
        on
            released.member_release = listed.member_release
            and released.person_id = listed.person_id
            and released.year = listed.year
            and {{ are_opposed('released.party', 'listed.party') }}
    qualify row_number() over (
        partition by released.member_release, released.person_id
        -- In the year of a switch, the party joined is the one with the later start.
        order by released.year desc, released.joined_in desc, released.party asc, listed.party asc
    ) = 1
),

last_years as (
    select member_release, state, chamber, max(year) as last_year
    from released
    group by all
),

later as (
    select
        listed.*,
        last_released.party as released_party,
        last_released.mistaken_party,
        coalesce(lag(listed.party) over career, last_released.party) as party_before,
        lead(listed.party) over career as party_after
    from listed
    left join last_years using (member_release, state, chamber)
    left join last_released using (member_release, person_id)
    where listed.year > coalesce(last_years.last_year, 0)
    window career as (partition by listed.member_release, listed.person_id order by listed.year, listed.chamber)
),

-- Rosters have errors of party, and each would count as a member leaving and another arriving.
corrected as (
    select
        * replace (
            case
                when party is null then coalesce(last_value(party ignore nulls) over career, released_party)
                when is_from_release then party
                -- The roster contradicted the release, and has not changed since.
                when bool_and(party = mistaken_party) filter (not is_from_release) over career then released_party
                -- One year in the other party, between two in the same.
                when party_before = party_after and {{ are_opposed('party', 'party_before') }} then party_before
                else party
            end as party
        )
    from later
    window career as (partition by member_release, person_id order by year, chamber)
),

sitting as (
    select * exclude (score, joined_in), 'member_file' as source from released
    union all by name
    select
        member_release,
        state,
        year,
        chamber,
        district,
        person_id,
        party,
        openstates_id,
        'roster' as source,
        source_file,
        precedence
    from corrected
),

scores as (
    select distinct member_release, person_id, party, score from released
),

people as (
    select member_release, person_id, any_value(name) as name from records
    group by all
),

roster_people as (
    select
        member_release,
        person_id,
        arg_max(roster_name, (year, roster_id)) as name,
        arg_min(openstates_id, (year, roster_id)) as openstates_id
    from listed
    group by all
)

select
    sitting.member_release,
    sitting.state,
    sitting.year,
    sitting.chamber,
    sitting.person_id || '-' || case sitting.party
        when 'democratic' then 'D' when 'republican' then 'R' when 'other' then 'X' else 'U'
    end as member_id,
    sitting.person_id,
    coalesce(people.name, roster_people.name) as name,
    sitting.party,
    sitting.district,
    min(sitting.year) over (partition by sitting.member_release, sitting.person_id, sitting.party) as first_year,
    coalesce(sitting.openstates_id, roster_people.openstates_id) as openstates_id,
    scores.score,
    sitting.source,
    sitting.source_file,
    sitting.precedence
from sitting
left join people using (member_release, person_id)
left join roster_people using (member_release, person_id)
left join scores
    on
        sitting.member_release = scores.member_release
        and sitting.person_id = scores.person_id
        and sitting.party is not distinct from scores.party
-- A later release that serves as a roster lists a switcher twice in the year of the switch.
qualify
    row_number() over (
        partition by sitting.member_release, sitting.year, sitting.chamber, sitting.person_id, sitting.party
        order by sitting.district
    ) = 1
order by all
