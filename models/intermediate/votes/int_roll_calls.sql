with voters as (
    select * from {{ ref('stg_voters') }}
),

sizes as (
    select * from {{ ref('ref_chamber_sizes') }}
),

members as (
    select distinct state, year, chamber, openstates_id, lower(regexp_extract(name, '\pL+$')) as word
    from {{ ref('int_sitting_members') }}
),

newest_copies as (
    select state, publisher, session, max_by(source_file, (precedence, source_file)) as source_file
    from {{ ref('stg_roll_calls') }}
    group by all
),

-- A vote that nearly everyone supports says nothing of where anyone stands. The lists of voters
-- are left behind until the last step, which keeps the memory small.
contested as (
    select
        * exclude (yeas, nays),
        len(yeas) + len(nays) as votes,
        hash(yeas) as yeas_hash,
        hash(nays) as nays_hash,
        yeas[:8] || nays[:8] as handful
    from {{ ref('stg_roll_calls') }}
    semi join newest_copies using (state, publisher, session, source_file)
    where least(len(yeas), len(nays)) >= 0.025 * (len(yeas) + len(nays))
),

-- Open States often gives the wrong chamber, or none. A handful of the voters show the right one.
witnesses as (
    select state, publisher, session, roll_call, year, unnest(handful) as voter
    from contested
    where publisher != 'legiscan'
),

words as (
    select distinct state, publisher, voter, unnest(regexp_extract_all(lower(name), '\pL{2,}')) as word
    from voters
    where openstates_id is null and publisher != 'legiscan'
),

-- A voter with no id speaks for a chamber if only that one has members of their surname.
seats_of_voters as (
    select state, publisher, voter, year, chamber from voters inner join members using (state, openstates_id)
    union
    select state, publisher, voter, year, chamber from words inner join members using (state, word)
),

seated_voters as (
    select state, publisher, voter, year, min(chamber) as chamber
    from seats_of_voters
    group by all
    having count(*) = 1
),

witnessed as (
    select state, publisher, session, roll_call, avg((chamber = 'house')::integer) as share_house
    from witnesses
    inner join seated_voters using (state, publisher, voter, year)
    group by all
    having count(*) >= 3
),

placed as (
    select
        contested.* exclude (handful) replace (
            case
                when share_house > 2 / 3 then 'house'
                when share_house < 1 / 3 then 'senate'
                else chamber
            end as chamber
        )
    from contested
    left join witnessed using (state, publisher, session, roll_call)
),

-- Fewer voters make a committee, and more make a joint session.
on_the_floor as (
    select
        placed.*,
        list_position(['legiscan', 'openstates', 'openstates_scraped', 'openstates_archive'], publisher)
            as preference
    from placed
    asof inner join sizes
        on placed.state = sizes.state and placed.chamber = sizes.chamber and placed.year >= sizes.first_year
    where votes > seats / 2 and votes <= seats * 1.1
),

days as (
    select distinct state, chamber, year, voted_on, preference from on_the_floor
),

-- Publishers share no ids, so each stretch of a year is taken from one of them. They may date a
-- vote days apart (Maryland's legislative days lag the calendar), and an undated one may be any.
days_of_another as (
    select distinct days.*
    from days
    inner join days as better using (state, chamber, year)
    where better.preference < days.preference and coalesce(abs(better.voted_on - days.voted_on) <= 14, true)
),

from_one_publisher as (
    select on_the_floor.*
    from on_the_floor
    anti join days_of_another as other
        on
            on_the_floor.state = other.state and on_the_floor.chamber = other.chamber
            and on_the_floor.year = other.year and on_the_floor.preference = other.preference
            and on_the_floor.voted_on is not distinct from other.voted_on
),

-- The same members voting the same way on one day is one roll call: a repeat, a copy in the next
-- session's file, or one vote on a block of bills.
kept as (
    select state, year, chamber, publisher, session, roll_call, voted_on, source_file
    from from_one_publisher
    qualify
        row_number() over (
            partition by state, year, chamber, publisher, voted_on, yeas_hash, nays_hash
            order by session, roll_call
        ) = 1
)

select kept.*, roll_calls.yeas, roll_calls.nays
from {{ ref('stg_roll_calls') }} as roll_calls
inner join kept using (source_file, state, session, roll_call)
