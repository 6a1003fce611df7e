select
    state,
    state_name,
    fips,
    region,
    {{ dataset() }} as dataset,
    map_row,
    map_column,
    icpsr
from {{ ref('ref_states') }}
order by state
