select
    state::varchar as state,
    year::integer as year,
    chamber::varchar as chamber,
    district::varchar as district,
    id::varchar as openstates_id,
    name::varchar as name,
    family_name::varchar as family_name,
    other_names::varchar as other_names,
    since::varchar as since,
    party::varchar as party,
    source_file::varchar as source_file,
    precedence::integer as precedence,
    as_of::date as as_of
from {{ raw_input('rosters', 'sample_rosters') }}
