-- A voter who could not be linked, and whose surname several members share, may be any or all of them.
with members as (
    select state, year, chamber, member_id, name from {{ ref('int_term_members') }}
),

unlinked as (
    select state, year, chamber, name from {{ ref('learn_voter_links') }}
    semi join {{ ref('int_shown_release') }} using (member_release)
    where member_id is null and votes > roll_calls / 4
),

names as (
    select name from members
    union
    select name from unlinked
),

surnames as (
    select name, unnest(polarization_surnames(name)) as surname from names
),

voters as (
    select * from unlinked inner join surnames using (name)
),

namesakes as (
    select * from members
    inner join surnames using (name)
    qualify count(*) over (partition by state, year, chamber, surname) > 1
)

select distinct state, year, chamber, member_id
from namesakes
semi join voters using (state, year, chamber, surname)
