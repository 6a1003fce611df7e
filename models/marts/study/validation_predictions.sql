select
    * exclude (predicted_equal_rows),
    {{ dataset() }} as dataset
from {{ ref('int_validation_predictions') }}
order by all
