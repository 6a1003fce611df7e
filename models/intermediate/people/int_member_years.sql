select
    member_release,
    state,
    unnest(generate_series(first_year, last_year))::integer as year,
    chamber,
    district,
    record_id,
    career_id,
    name,
    party,
    score,
    source_file,
    precedence
from {{ ref('stg_member_spells') }}
