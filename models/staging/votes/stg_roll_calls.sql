select
    ids.roll_call_id,
    state::varchar as state,
    publisher::varchar as publisher,
    session::varchar as session,
    roll_call::integer as roll_call,
    year::integer as year,
    voted_on::date as voted_on,
    chamber::varchar as chamber,
    least(len(calls.yeas::bigint[]), len(calls.nays::bigint[])) > 0 as has_dissent,
    if(has_dissent, calls.yeas::bigint[], null) as yeas,
    if(has_dissent, calls.nays::bigint[], null) as nays,
    listed::integer as listed,
    bill::varchar as bill,
    if(has_dissent, calls.title::varchar, null) as title,
    if(has_dissent, calls.question::varchar, null) as question,
    result::varchar as result,
    if(has_dissent, calls.url::varchar, null) as url,
    stated_yeas::integer as stated_yeas,
    stated_nays::integer as stated_nays,
    ids.is_picked,
    source_file::varchar as source_file
from {{ raw_input('roll_calls', 'sample_roll_calls') }} as calls
inner join {{ ref('stg_roll_call_ids') }} as ids using (source_file, state, publisher, session, roll_call)
