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
    select *, true as is_counted from counted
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
    state,
    year,
    chamber,
    if(latest.democrats + latest.republicans > 0, latest.democrats, null) as democrats,
    if(latest.democrats + latest.republicans > 0, latest.republicans, null) as republicans,
    others,
    latest.democrats / nullif(latest.democrats + latest.republicans, 0) as democratic_share,
    source_file,
    -- Pinned files and the tally rank at or below 0, and `fetch --seats` stores a folder.
    precedence > 0
    and not regexp_matches(source_file, '^seats/added-\d+_year-[^_]+_openstates/') as is_user_supplied,
    precedence
from latest
