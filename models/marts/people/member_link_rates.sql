with trials as (
    {{ unbundle(ref('learn_people'), 'trials') }}
)

select
    member_release,
    state,
    year,
    count(*)::integer as members,
    count_if(is_linked)::integer as linked,
    avg(is_linked::integer) as share_linked,
    count_if(is_linked_without_seats)::integer as linked_without_seats,
    count(does_seat_agree)::integer as seats_compared,
    (count(*) filter (does_seat_agree))::integer as seats_agreeing,
    {{ dataset() }} as dataset
from trials
group by member_release, state, year
order by all
