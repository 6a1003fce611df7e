select series.*
from {{ ref('chamber_polarization') }} as series
left join {{ ref('int_published_scores') }} as scores using (release, state, chamber, measure, year)
where scores.value is distinct from if(series.status = 'published', series.value, null)
