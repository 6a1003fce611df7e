with records as (
    {{ unbundle(ref('learn_people'), 'records') }}
),

released as (
    select * from {{ ref('int_released_people') }}
),

sitting as (
    select * exclude (record_id, score), 'member_file' as source, true as is_from_release from released
    union all by name
    select *, 'roster' as source from {{ ref('int_later_members') }}
),

scores as (
    select member_release, person_id, party, score from released
    union
    select undated.member_release, records.person_id, undated.party, undated.score
    from {{ ref('stg_member_spells') }} as undated
    inner join records using (member_release, state, record_id)
    where undated.first_year is null
),

people as (
    select member_release, person_id, any_value(name) as name from records
    group by all
),

roster_people as (
    select
        member_release,
        person_id,
        arg_max(name, (year, listed_from, roster_id)) as name,
        arg_min(openstates_id, (year, roster_id)) as openstates_id
    from {{ ref('int_listed_people') }}
    group by all
),

-- Every house district of Idaho and Minnesota has an A and a B, which the files leave out in some years.
paired as (
    select
        member_release,
        state,
        year,
        chamber,
        person_id,
        district,
        rtrim(district, 'AB') as pair,
        nullif(regexp_extract(district, '[AB]$'), '') as letter,
        -- The maps are redrawn for the years that end in 3.
        (year - 3) // 10 as map
    from sitting
    where state in ('ID', 'MN') and chamber = 'house'
),

recalled as (
    select
        paired.*,
        arg_min(other_years.letter, (abs(other_years.year - paired.year), other_years.year)) as own_letter
    from paired
    inner join paired as other_years using (member_release, person_id, pair, map)
    group by all
),

-- The member's own letter in the nearest year, or else the one that their seatmate does not have.
lettered as (
    select
        member_release,
        year,
        chamber,
        person_id,
        district,
        case
            when count(*) over (partition by member_release, state, year, pair, own_letter) > 1 then null
            when own_letter is not null then own_letter
            when count(*) over seatmates = 2 then translate(max(own_letter) over seatmates, 'AB', 'BA')
        end as lost_letter
    from recalled
    window seatmates as (partition by member_release, state, year, pair)
    qualify letter is null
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
    sitting.district || coalesce(lettered.lost_letter, '') as district,
    min(sitting.year) over (partition by sitting.member_release, sitting.person_id, sitting.party) as first_year,
    coalesce(sitting.openstates_id, roster_people.openstates_id) as openstates_id,
    scores.score,
    sitting.source,
    sitting.source_file,
    sitting.precedence,
    sitting.is_from_release,
    sitting.as_of
from sitting
left join lettered using (member_release, year, chamber, person_id, district)
left join people using (member_release, person_id)
left join roster_people using (member_release, person_id)
left join scores
    on
        sitting.member_release = scores.member_release
        and sitting.person_id = scores.person_id
        and sitting.party is not distinct from scores.party
-- A release can give one person two rows in one party.
qualify
    row_number() over (
        partition by sitting.member_release, sitting.year, sitting.chamber, sitting.person_id, sitting.party
        order by sitting.district, scores.score
    ) = 1
order by sitting.member_release, sitting.state, sitting.year, sitting.chamber, member_id
