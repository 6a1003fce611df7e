select
    state::varchar as state,
    publisher::varchar as publisher,
    session::varchar as session,
    voter::bigint as voter,
    openstates_id::varchar as openstates_id,
    name::varchar as name,
    party::varchar as party,
    district::varchar as district,
    other_ids::varchar as other_ids,
    source_file::varchar as source_file,
    precedence::integer as precedence
from {{ raw_input('voters', 'sample_voters') }}
