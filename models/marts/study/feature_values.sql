select
    state,
    year::integer as year,
    feature,
    value,
    method,
    source_file,
    {{ dataset() }} as dataset
from {{ ref('int_filled_features') }}
order by feature, state, year
