with roll_calls as (
    select * from {{ ref('int_roll_calls') }}
),

voters as (
    select * from {{ ref('stg_voters') }}
    qualify row_number() over (
        partition by state, publisher, session, voter order by precedence desc, source_file asc
    ) = 1
),

members as (
    select * from {{ ref('int_sitting_members') }}
),

releases as (
    select distinct member_release, state from members
),

sittings as (
    select state, year, chamber, publisher, count(*)::integer as roll_calls
    from roll_calls
    group by all
),

votes as (
    select state, year, chamber, publisher, session, unnest(yeas || nays) as voter from roll_calls
),

tallies as (
    select *, count(*) as votes from votes
    group by all
),

-- A voter's number is the same in all of a publisher's sessions. Their name and seat may change.
named as (
    select
        state,
        year,
        chamber,
        publisher,
        voter,
        sum(tallies.votes)::integer as votes,
        max_by(voters.name, (tallies.votes, session)) as name,
        max_by(voters.district, (tallies.votes, session)) as district,
        max(voters.openstates_id) as openstates_id,
        case when count(distinct voters.party) = 1 then max(voters.party) end as party,
        max_by(voters.source_file, (tallies.votes, session)) as source_file
    from tallies
    left join voters using (state, publisher, session, voter)
    group by all
),

-- Open States has given some people several ids.
ids as (
    select distinct member_release, person_id, openstates_id from {{ ref('int_listed_people') }}
),

-- Someone who changes party within a year is two members, and the year's votes fit neither.
holders as (
    select member_release, state, year, chamber, ids.openstates_id, min(members.member_id) as member_id
    from members
    inner join ids using (member_release, person_id)
    group by all
    having count(*) = 1
)

select
    releases.member_release,
    named.*,
    sittings.roll_calls,
    max(holders.member_id) filter (holders.chamber = named.chamber) as member_id,
    coalesce(bool_and(holders.chamber != named.chamber), false) as is_id_elsewhere
from named
inner join sittings using (state, year, chamber, publisher)
inner join releases using (state)
left join holders using (member_release, state, year, openstates_id)
group by all
