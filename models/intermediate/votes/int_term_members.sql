with settings as (
    select * from {{ ref('int_nowcast_settings') }}
),

sitting as (
    select * from {{ ref('int_sitting_members') }}
),

terms as (
    select
        *,
        min(year) over (partition by state, chamber, elections_seated) as term_first_year
    from {{ ref('int_elections_seated') }}
)

select state, year, chamber, member_id, person_id, name, party, term_first_year, later_party
from sitting
inner join terms using (state, year, chamber)
cross join settings
left join {{ ref('int_party_doubts') }} using (member_id, year)
where
    member_release = (select shown.member_release from {{ ref('int_shown_release') }} as shown)
    and year between (select min(calls.year) from {{ ref('int_roll_calls') }} as calls) and nowcast_through
