select
    roll_call_id::varchar as roll_call_id,
    source_file::varchar as source_file,
    state::varchar as state,
    publisher::varchar as publisher,
    session::varchar as session,
    roll_call::integer as roll_call,
    is_picked::boolean as is_picked
from {{ raw_input('roll_call_ids', 'sample_roll_call_ids') }}
-- A file has a row only where it is the first to give a roll call, or outranks the copy before it.
qualify row_number() over (partition by roll_call_id order by precedence desc, source_file desc) = 1
