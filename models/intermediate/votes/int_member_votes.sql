with roll_calls as not materialized (
    select * from {{ ref('int_roll_calls') }}
),

votes as (
    select roll_call_id, state, year, chamber, publisher, unnest(yeas) as voter, true as is_yea from roll_calls
    union all
    select roll_call_id, state, year, chamber, publisher, unnest(nays) as voter, false as is_yea from roll_calls
),

-- Two voters can be one member, as when a clerk splits a name or lists the speaker twice.
sides as (
    select
        member_release,
        roll_call_id,
        list_sort(list_distinct(coalesce(list(member_number) filter (is_yea), []))) as for_it,
        list_sort(list_distinct(coalesce(list(member_number) filter (not is_yea), []))) as against_it
    from votes
    inner join {{ ref('int_linked_voters') }} using (state, year, chamber, publisher, voter)
    group by all
),

checked as (
    select *, list_intersect(for_it, against_it) as on_both_sides from sides
)

select
    member_release,
    roll_call_id,
    state,
    year,
    chamber,
    voted_on,
    is_telling,
    list_filter(for_it, lambda member: not list_contains(on_both_sides, member)) as yeas,
    list_filter(against_it, lambda member: not list_contains(on_both_sides, member)) as nays
from checked
inner join roll_calls using (roll_call_id)
order by state, member_release, roll_call_id
