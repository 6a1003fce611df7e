with shown as (
    select * from {{ ref('int_shown_release') }}
),

people as (
    select distinct state, member_id, person_id from {{ ref('int_sitting_members') }}
    semi join shown using (member_release)
),

records as (
    {{ unbundle(ref('learn_people'), 'records') }}
),

released as (
    select distinct person_id, record_id, spells.career_id
    from records
    semi join shown using (member_release)
    inner join {{ ref('stg_member_spells') }} as spells using (member_release, state, record_id)
),

-- An id that is linked to two people is wrong for one of them, and we cannot tell which.
legiscan as (
    select voter, min(person_id) as person_id
    from {{ ref('int_linked_voters') }}
    semi join shown using (member_release)
    inner join people using (state, member_id)
    where publisher = 'legiscan'
    group by state, voter
    having count(distinct person_id) = 1
),

registers as (
    select distinct person_id, from_json(other_ids, '"map(varchar, varchar)"') as other_ids
    from legiscan
    inner join {{ ref('stg_voters') }} using (voter)
    where publisher = 'legiscan'
),

ids as (
    select person_id, 'openstates' as scheme, openstates_id as id
    from {{ ref('int_listed_people') }}
    semi join shown using (member_release)
    union
    select person_id, 'shor_mccarty_st_id' as scheme, record_id as id from released
    union
    select person_id, 'shor_mccarty_u_id' as scheme, career_id as id from released
    union
    select person_id, 'legiscan' as scheme, voter::varchar as id from legiscan
    union
    select person_id, unnest(map_keys(other_ids)) as scheme, unnest(map_values(other_ids)) as id from registers
)

select *, {{ dataset() }} as dataset
from ids
semi join people using (person_id)
where id is not null
order by all
