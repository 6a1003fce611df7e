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

copies as (
    select
        state,
        publisher,
        session,
        source_file,
        precedence,
        sum(len(yeas) + len(nays)) as votes,
        max(voted_on) as last_day
    from {{ ref('stg_roll_calls') }}
    group by all
),

-- The newest copy of a session counts, unless it was made earlier in the session or is much smaller.
newest_copies as (
    select
        copies.state,
        copies.publisher,
        copies.session,
        max_by(copies.source_file, (copies.precedence, copies.source_file)) as source_file
    from copies
    anti join copies as fuller
        on
            copies.state = fuller.state and copies.publisher = fuller.publisher and copies.session = fuller.session
            and copies.votes < if(copies.last_day < fuller.last_day, 1, 0.9) * fuller.votes
    group by all
),

-- A vote that nearly everyone supports says nothing of where anyone stands. The lists of voters
-- are left behind until the last step, which keeps the memory small.
contested as (
    select
        * exclude (yeas, nays),
        len(yeas) + len(nays) as votes,
        len(yeas) as yea_votes,
        hash(len(yeas), yeas) as yeas_hash,
        hash(len(nays), nays) as nays_hash,
        yeas[:8] || nays[:8] as handful
    from {{ ref('stg_roll_calls') }}
    semi join newest_copies using (state, publisher, session, source_file)
    where least(len(yeas), len(nays)) >= 0.025 * (len(yeas) + len(nays))
),

-- A publisher may give the wrong chamber, or none. A handful of the voters show the right one.
witnesses as (
    select state, publisher, session, roll_call, year, unnest(handful) as voter from contested
),

-- A surname stands before the comma, and in a name with no comma it may be any word.
words as (
    select distinct
        state,
        publisher,
        voter,
        unnest(regexp_extract_all(lower(split_part(name, ',', 1)), '\pL{2,}')) as word
    from voters
    where openstates_id is null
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

-- Not a join, for which DuckDB would hold the millions of witnesses in memory.
testimony as (
    select
        *,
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
    select state, publisher, session, roll_call, avg(is_in_house::integer) as share_house
    from testimony
    where is_in_house or is_in_senate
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

-- The next session's file may hold a roll call again, with some of its voters under other names.
in_one_session as (
    select * from on_the_floor
    qualify session = min(session) over (partition by state, year, chamber, publisher, voted_on, votes, yea_votes)
),

-- The same members voting the same way on one day is one roll call: a repeat, or one vote on a
-- block of bills.
merged as (
    select *, (count(*) over alike)::integer as times_recorded
    from in_one_session
    window alike as (partition by state, year, chamber, publisher, voted_on, yeas_hash, nays_hash)
    qualify row_number() over (alike order by session, roll_call) = 1
),

coverage as (
    select
        state,
        year,
        chamber,
        publisher,
        max(precedence) as precedence,
        count(*) < max(count(*)) over (partition by state, year, chamber) / 2 as is_thin
    from merged
    group by state, year, chamber, publisher
),

-- A publisher with under half of another's roll calls comes last. Otherwise LegiScan comes first,
-- since it alone tells all namesakes apart, and then the file added last.
ranked as (
    select
        *,
        row_number() over (
            partition by state, year, chamber
            order by is_thin asc, publisher != 'legiscan', precedence desc, publisher asc
        ) as preference
    from coverage
),

preferred as (
    select merged.*, ranked.preference
    from merged
    inner join ranked using (state, year, chamber, publisher)
),

days as (
    select distinct state, chamber, year, voted_on, preference from preferred
),

-- Publishers share no ids, so each stretch of a year is taken from one of them. They may date a
-- vote days apart (Maryland's legislative days lag the calendar), and an undated one may be any.
days_of_another as (
    select distinct days.*
    from days
    inner join days as better using (state, chamber, year)
    where better.preference < days.preference and coalesce(abs(better.voted_on - days.voted_on) <= 14, true)
),

kept as (
    select state, year, chamber, publisher, session, roll_call, voted_on, source_file, times_recorded
    from preferred
    anti join days_of_another as other
        on
            preferred.state = other.state and preferred.chamber = other.chamber
            and preferred.year = other.year and preferred.preference = other.preference
            and preferred.voted_on is not distinct from other.voted_on
)

select kept.*, roll_calls.yeas, roll_calls.nays
from {{ ref('stg_roll_calls') }} as roll_calls
inner join kept using (source_file, state, session, roll_call)
