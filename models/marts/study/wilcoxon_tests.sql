select
    chamber,
    model_a,
    model_b,
    statistic,
    p_value,
    p_value < 0.05 as is_significant,
    {{ dataset() }} as dataset
from {{ ref('learn_wilcoxon') }}
order by all
