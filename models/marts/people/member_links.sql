with links as (
    {{ unbundle(ref('learn_people'), 'links') }}
)

select
    member_release,
    state,
    roster_id as openstates_id,
    first_year,
    last_year,
    roster_name as name,
    person_id,
    status,
    reason,
    match_id,
    match_name,
    surname_match,
    given_name_match,
    seat_match,
    is_same_party,
    years_apart,
    {{ dataset() }} as dataset
from links
order by all
