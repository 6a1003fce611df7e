select
    release::varchar as member_release,
    state::varchar as state,
    unnest(generate_series(first_year::integer, last_year::integer))::integer as year,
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
