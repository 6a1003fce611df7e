select
    chamber,
    feature,
    pearson,
    spearman,
    n::integer as n,
    is_flagged,
    is_flagged_absolute,
    is_selected,
    {{ dataset() }} as dataset
from {{ ref('learn_flags') }}
order by chamber, feature
