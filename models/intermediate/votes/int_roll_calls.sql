with sizes as (
    select * from {{ ref('ref_chamber_sizes') }}
),

members as (
    select distinct state, year, chamber, openstates_id, name from {{ ref('int_sitting_members') }}
),

voters as (
    select distinct state, publisher, voter, openstates_id, name from {{ ref('stg_voters') }}
),

-- Where the source's own tally is unanimous, a dissenter in its list is a mistake. And a clerk may try out the
-- voting machines on a made-up bill.
dissented as (
    select roll_call_id from {{ ref('int_roll_call_labels') }}
    where
        coalesce(least(stated_yeas, stated_nays), 1) > 0
        and not regexp_matches(coalesce(title, ''), '^test(ing)? (bill|vote)\b', 'i')
),

-- The lists of voters are left behind until the last step, which keeps the memory small.
divided as (
    select
        roll_call_id,
        state,
        publisher,
        session,
        roll_call,
        year,
        voted_on,
        chamber,
        bill,
        listed,
        is_picked,
        source_file,
        len(yeas) + len(nays) as votes,
        len(yeas) as yea_votes,
        hash(len(yeas), yeas, len(nays), nays) as sides_hash,
        yeas[:8] || nays[:8] as handful
    from {{ ref('stg_roll_calls') }}
    semi join dissented using (roll_call_id)
),

-- A publisher may give the wrong chamber, or none. A handful of the voters show the right one.
witnesses as (
    select roll_call_id, state, publisher, year, unnest(handful) as voter from divided
),

unidentified as (
    select * from voters
    where openstates_id is null
),

names as (
    select name from members
    union
    select name from unidentified
),

surnames as (
    select name, unnest(polarization_surnames(name)) as surname from names
),

sitting as (
    select state, year, chamber, surname from members inner join surnames using (name)
),

-- A voter with no id speaks for a chamber if only that one has members of their surname.
seats_of_voters as (
    select state, publisher, voter, year, chamber from voters inner join members using (state, openstates_id)
    union
    select state, publisher, voter, year, chamber
    from unidentified
    inner join surnames using (name)
    inner join sitting using (state, surname)
),

seated_voters as (
    select state, publisher, voter, year, min(chamber) as chamber
    from seats_of_voters
    group by all
    having count(*) = 1
),

-- Not a join, for which DuckDB would hold the millions of witnesses in memory.
testimony as (
    select
        roll_call_id,
        {% for chamber in ['house', 'senate'] %}
            (state, publisher, voter, year) in (
                select seated.state, seated.publisher, seated.voter, seated.year
                from seated_voters as seated
                where seated.chamber = '{{ chamber }}'
            ) as is_in_{{ chamber }},
        {% endfor %}
    from witnesses
),

witnessed as (
    select roll_call_id, avg(is_in_house::integer) as share_house
    from testimony
    where is_in_house or is_in_senate
    group by all
    having count(*) >= 3
),

placed as (
    select
        divided.* exclude (handful) replace (
            case
                when share_house > 2 / 3 then 'house'
                when share_house < 1 / 3 then 'senate'
                else chamber
            end as chamber
        )
    from divided
    left join witnessed using (roll_call_id)
),

-- Fewer voters make a committee, and more make a joint session.
with_a_quorum as (
    select placed.*
    from placed
    asof inner join sizes
        on placed.state = sizes.state and placed.chamber = sizes.chamber and placed.year >= sizes.first_year
    where votes > seats / 2 and votes <= seats * 1.1
),

-- A large committee has a quorum too, but a shorter roll than the floor's, which lists the absent.
on_the_floor as (
    select * from with_a_quorum
    qualify listed >= 2 / 3 * quantile_disc(listed, 0.75) over (partition by state, year, chamber, publisher)
),

-- A file's next session may hold a roll call again, with some of its voters under other names.
in_one_session as (
    select * from on_the_floor
    qualify session = min(session) over (partition by state, chamber, publisher, voted_on, bill, votes, yea_votes)
),

-- A scraper may write a roll call out several times, and tell namesakes apart differently in each. So it is
-- a repeat if its file has it with the same dissenters, or if LegiScan's copy of it stands.
copies as (
    select again.roll_call_id
    from {{ ref('stg_roll_calls') }} as again
    inner join {{ ref('stg_roll_calls') }} as first_time using (state, bill, voted_on)
    where
        again.publisher not in ('legiscan', 'table')
        and again.has_dissent
        and first_time.has_dissent
        and abs(len(again.yeas) - len(first_time.yeas)) + abs(len(again.nays) - len(first_time.nays)) <= 2
        and if(
            again.publisher = first_time.publisher,
            again.roll_call_id > first_time.roll_call_id and again.question = first_time.question
            and again.nays = first_time.nays and len(again.yeas) = len(first_time.yeas),
            first_time.publisher = 'legiscan'
        )
),

marked as (
    select *, roll_call_id in (select copies.roll_call_id from copies) as is_copy from in_one_session
),

-- The same members voting the same way on one day count once: it is a repeat, or one vote on a
-- block of bills. A vote that nearly everyone supports says nothing of where anyone stands.
weighed as (
    select
        *,
        (count(*) filter (not is_picked) over alike)::integer as times_recorded,
        row_number() over (alike order by is_copy, is_picked, session, roll_call, roll_call_id) > 1 or is_copy
            as is_repeat,
        least(yea_votes, votes - yea_votes) >= 0.025 * votes and not is_repeat as is_telling
    from marked
    window alike as (partition by state, year, chamber, publisher, voted_on, sides_hash)
)

select
    weighed.* exclude (bill, listed, votes, yea_votes, sides_hash, is_copy),
    roll_calls.yeas,
    roll_calls.nays
from {{ ref('stg_roll_calls') }} as roll_calls
inner join weighed using (roll_call_id)
