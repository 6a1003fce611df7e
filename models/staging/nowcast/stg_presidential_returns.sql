select
    state::varchar as state,
    year::integer as year,
    party::varchar as party,
    is_write_in::boolean as is_write_in,
    votes::bigint as votes,
    source_file::varchar as source_file,
    precedence::integer as precedence
from {{ raw_input('presidential_returns', 'sample_returns') }}
