with released as (
    select
        *,
        min(year) over (partition by member_release, state, record_id) as joined_in
    from {{ ref('int_released_people') }}
),

last_years as (
    select member_release, state, chamber, max(year) as last_year
    from released
    group by all
),

-- In the year of a switch, the party joined is the one with the later start.
last_parties as (
    select member_release, person_id, first(party order by year desc, joined_in desc, party asc) as released_party
    from released
    group by all
),

-- Whoever is listed twice has moved, and the newer listing is the seat that they hold.
later as (
    select listed.*
    from {{ ref('int_listed_people') }} as listed
    left join last_years using (member_release, state, chamber)
    where listed.year > coalesce(last_years.last_year, 0)
    qualify row_number() over (
        partition by listed.member_release, listed.person_id, listed.year
        order by listed.listed_from desc, listed.chamber desc, listed.roster_id asc
    ) = 1
),

tables as (
    select state, year, chamber, max(democrats + republicans) as in_major_parties
    from {{ ref('stg_seats') }}
    group by all
),

careers as (
    select
        *,
        coalesce(lag(party) over career, released_party) as party_before,
        lead(party) over career as party_after,
        lead(party, 2) over career as party_later,
        row_number() over career = 1 as is_first,
        lead(year) over career is null as is_last,
        -- Open States dates a true switch by opening a new role, which moves the start date.
        min(since) over person = max(since) over person
        and max(since) over (career rows between 1 following and unbounded following) < year || '-05-01'
            as is_one_role,
        party_before = party_after and {{ are_opposed('party', 'party_before') }} as is_flicker
    from later
    left join last_parties using (member_release, person_id)
    left join tables using (state, year, chamber)
    window
        person as (partition by member_release, person_id),
        career as (partition by member_release, person_id order by year)
)

-- Each error of party would count as one member leaving and another arriving.
select
    member_release,
    state,
    year,
    chamber,
    district,
    person_id,
    case
        when party is null then coalesce(last_value(party ignore nulls) over career, released_party)
        when is_from_release then party
        -- One year in the other party, between two in the same.
        when is_flicker then party_before
        -- A last year in the other party, in a roster that is seen to have several such errors.
        when is_last and {{ are_opposed('party', 'party_before') }} and count_if(is_flicker) over roster > 1
            then party_before
        -- A newcomer's first year, which later rosters or a table of seats contradict.
        when
            is_first and party_before is null and party_after = party_later and (
                (is_one_role and {{ are_opposed('party', 'party_after') }})
                or (party = 'other' and in_major_parties >= count(*) over roster)
            )
            then party_after
        else party
    end as party,
    openstates_id,
    source_file,
    precedence,
    is_from_release,
    as_of
from careers
window
    career as (partition by member_release, person_id order by year),
    roster as (partition by member_release, state, year, chamber)
