select
    state::varchar as state,
    publisher::varchar as publisher,
    session::varchar as session,
    roll_call::integer as roll_call,
    year::integer as year,
    voted_on::date as voted_on,
    chamber::varchar as chamber,
    yeas::bigint[] as yeas,
    nays::bigint[] as nays,
    listed::integer as listed,
    source_file::varchar as source_file,
    precedence::integer as precedence
from {{ raw_input('roll_calls', 'sample_roll_calls') }}
