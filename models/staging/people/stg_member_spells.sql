select
    release::varchar as member_release,
    state::varchar as state,
    first_year::integer as first_year,
    last_year::integer as last_year,
    chamber::varchar as chamber,
    district::varchar as district,
    record_id::varchar as record_id,
    career_id::varchar as career_id,
    name::varchar as name,
    party::varchar as party,
    score::double as score,
    source_file::varchar as source_file,
    precedence::integer as precedence
from {{ raw_input('member_scores', 'sample_member_scores') }}
