select
    year,
    replace(quantity, '_median', '') as party,
    {{ national_figure() }},
    chambers,
    {{ dataset() }} as dataset
from {{ ref('national_draws') }} as draws
where {{ is_party_median('quantity') }}
group by year, quantity, status, chambers
order by party, year
