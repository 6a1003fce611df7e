select
    incident_id::bigint as incident_id,
    state::varchar as state,
    occurred_on::date as occurred_on,
    victims::integer as victims,
    meets_criteria::boolean as meets_criteria,
    source_file::varchar as source_file,
    precedence::integer as precedence
from {{ raw_input('stanford_msa', 'sample_msa') }}
