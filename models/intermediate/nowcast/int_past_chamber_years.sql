select * from {{ ref('int_chamber_years') }}
where {{ is_past() }}
