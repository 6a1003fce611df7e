select
    member_release::varchar as member_release,
    openstates_id::varchar as openstates_id,
    record_id::varchar as record_id,
    source_file::varchar as source_file,
    precedence::integer as precedence
from {{ raw_input('link_overrules', 'sample_link_overrules') }}
