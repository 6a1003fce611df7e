select
    member_release,
    state,
    year,
    chamber,
    publisher,
    voter,
    member_id,
    party,
    (dense_rank() over (partition by member_release, state order by member_id))::integer as member_number
from {{ ref('learn_voter_links') }}
where member_id is not null
