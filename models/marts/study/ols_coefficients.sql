select
    chamber,
    term,
    coefficient,
    std_error,
    p_value,
    clustered_std_error,
    clustered_p_value,
    {{ dataset() }} as dataset
from {{ ref('learn_ols') }}
order by all
