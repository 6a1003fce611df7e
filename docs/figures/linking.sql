-- link_rates
with newest as (
    from member_link_rates qualify member_release = max(member_release) over ()
)
select any_value(year) as roster, format('{:,}', sum(members)::int) as members,
    format('{:,} ({:.2f}%)', sum(linked)::int, 100 * sum(linked) / sum(members)) as linked,
    format('{} ({:.1f}%)', arg_min(state, share_linked), 100 * min(share_linked)) as "worst state",
    format('{:,}', sum(linked_without_seats)::int) as "linked without seats",
    format('{:,} of {:,} ({:.2f}%)', sum(seats_agreeing)::int, sum(seats_compared)::int,
        100 * sum(seats_agreeing) / sum(seats_compared)) as "of those, in the same seat"
from newest
