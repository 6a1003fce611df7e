with released as (
    select * from {{ ref('int_member_years') }}
),

-- One file stands for a chamber's whole year: two rosters are never mixed.
standing as (
    select * from {{ ref('stg_rosters') }}
    qualify rank() over (partition by state, year, chamber order by precedence desc, source_file desc) = 1
),

-- Someone who changed chambers between the days of two rosters sits where the later file says.
rosters as (
    select * from standing
    qualify
        openstates_id is null
        or rank() over (partition by state, year, openstates_id order by precedence desc, source_file desc) = 1
        or not starts_with(openstates_id, 'ocd-person/')
),

releases as (
    select distinct member_release from released
    union all
    select 'none' as member_release
    where not exists (select 1 from released)
),

last_years as (
    select member_release, state, chamber, max(year) as last_year
    from released
    group by all
),

-- Where no roster covers a year after a release ends, the next release says who sat. Not their scores.
from_later_releases as (
    select last_years.member_release as earlier_release, released.*
    from last_years
    inner join released
        on
            last_years.state = released.state
            and last_years.chamber = released.chamber
            and last_years.member_release < released.member_release
            and last_years.last_year < released.year
    where
        not exists (
            select 1 from rosters
            where rosters.state = released.state and rosters.year = released.year and rosters.chamber = released.chamber
        )
    qualify released.member_release = min(released.member_release) over (
        partition by last_years.member_release, released.state, released.year, released.chamber
    )
),

-- A roster without ids has only the name to go by, and the seat where two members share a name.
identified as (
    select
        *,
        coalesce(openstates_id, concat_ws(
            ':', state, name,
            if(
                count(*) over (partition by state, year, name) > 1,
                row_number() over (partition by state, year, name order by chamber, district, party),
                null
            )
        )) as roster_id
    from rosters
)

select
    releases.member_release,
    identified.*,
    false as is_from_release
from identified
cross join releases
union all by name
select
    earlier_release as member_release,
    state,
    year,
    chamber,
    district,
    concat_ws(':', from_later_releases.member_release, state, record_id) as roster_id,
    name,
    party,
    source_file,
    precedence,
    true as is_from_release
from from_later_releases
