select
    release::varchar as release,
    state::varchar as state,
    year::integer as year,
    chamber::varchar as chamber,
    member_distance::double as member_distance,
    party_gap::double as party_gap,
    democratic_median::double as democratic_median,
    republican_median::double as republican_median,
    democratic_mean::double as democratic_mean,
    republican_mean::double as republican_mean,
    democratic_sd::double as democratic_sd,
    republican_sd::double as republican_sd,
    source_file::varchar as source_file
from {{ raw_input('shor_mccarty', 'sample_scores') }}
