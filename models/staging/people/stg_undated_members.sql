select
    release::varchar as member_release,
    state::varchar as state,
    record_id::varchar as record_id,
    career_id::varchar as career_id,
    name::varchar as name,
    party::varchar as party,
    score::double as score
from {{ raw_input('member_scores', 'sample_member_scores') }}
where first_year is null
