-- Nebraska's members sit without a party, though we know the leanings of some.
with counted as (
    select * from {{ ref('int_roster_seats') }}
    where not {{ is_nonpartisan() }}
),

-- A roster's own count gives way to that of its members, whose errors are put right.
candidates as (
    select *, false as is_counted from {{ ref('stg_seats') }}
    anti join counted using (state, year, chamber, source_file)
    union all by name
    select
        counted.*,
        coalesce(own.is_user_supplied, counted.source_file like 'rosters/%' and counted.precedence > 0)
            as is_user_supplied,
        true as is_counted
    from counted
    left join {{ ref('stg_seats') }} as own using (state, year, chamber, source_file)
),

latest as (
    select * from candidates
    qualify row_number() over (
        partition by state, year, chamber
        -- A row that counts one party only gives no share, so it never hides one that counts both.
        order by democrats + republicans is null, precedence desc, is_counted asc, source_file desc
    ) = 1
)

-- Tables put zeros for Nebraska's nonpartisan members, whose parties are unknown, not absent.
select
    latest.state,
    year,
    latest.chamber,
    if(latest.democrats + latest.republicans > 0, latest.democrats, null) as democrats,
    if(latest.democrats + latest.republicans > 0, latest.republicans, null) as republicans,
    others,
    latest.democrats / nullif(latest.democrats + latest.republicans, 0) as democratic_share,
    source_file,
    is_user_supplied,
    precedence,
    -- A publisher's table of past years may leave out seats that were filled.
    if(
        (is_counted or is_user_supplied) and latest.democrats + latest.republicans > 0,
        greatest(sizes.seats - latest.democrats - latest.republicans - others, if(others is null, null, 0)),
        null
    )::integer as open_seats
from latest
asof left join {{ ref('ref_chamber_sizes') }} as sizes
    on latest.state = sizes.state and latest.chamber = sizes.chamber and latest.year >= sizes.first_year
