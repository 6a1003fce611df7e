with released as (
    select distinct member_release, state, record_id as id, name from {{ ref('int_linkable_members') }}
)

select * from released
union all
select member_release, state, roster_id as id, arg_min(name, year) as name
from {{ ref('int_roster_members') }}
anti join released using (member_release)
group by all
