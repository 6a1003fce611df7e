select * from {{ ref('int_seats') }}
where {{ is_past() }}
