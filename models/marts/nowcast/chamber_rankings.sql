select
    state,
    chamber,
    measure,
    year::integer as year,
    value,
    status,
    lower_80,
    upper_80,
    rank::integer as rank,
    rank_lower_80::integer as rank_lower_80,
    rank_upper_80::integer as rank_upper_80,
    change_10y,
    change_10y_lower_80,
    change_10y_upper_80,
    shared_error_share
from {{ ref('learn_rankings') }}
order by measure, chamber, rank
