select
    *,
    {{ dataset() }} as dataset
from {{ ref('int_fitted_models') }}
order by all
