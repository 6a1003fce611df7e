select
    state,
    year,
    chamber,
    (count(*) filter (party = 'democratic'))::integer as democrats,
    (count(*) filter (party = 'republican'))::integer as republicans,
    (count(*) filter (coalesce(party, 'other') = 'other'))::integer as others,
    source_file,
    precedence
from {{ ref('int_sitting_members') }}
inner join {{ ref('int_shown_release') }} using (member_release)
-- A release lists all who sat at any time in a year, which can be more than the seats. So it is
-- counted only in the open edition, which has no table of seats.
where not is_from_release or {{ target.name == 'open' }}
group by all
