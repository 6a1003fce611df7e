select
    incident_id::bigint as incident_id,
    state::varchar as state,
    occurred_on::date as occurred_on,
    victims::integer as victims,
    source_file::varchar as source_file,
    precedence::integer as precedence
from {{ raw_input('gun_violence_archive', 'sample_archive') }}
