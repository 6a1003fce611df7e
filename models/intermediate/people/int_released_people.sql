with records as (
    {{ unbundle(ref('learn_people'), 'records') }}
)

select
    scores.* exclude (career_id, name),
    records.person_id
from {{ ref('int_member_years') }} as scores
inner join records using (member_release, state, record_id)
