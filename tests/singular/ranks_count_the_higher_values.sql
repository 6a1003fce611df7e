select * from {{ ref('chamber_rankings') }}
qualify rank != rank() over (partition by measure, chamber order by round(value, 6) desc)
