select * from {{ ref('int_sitting_members') }}
where {{ is_past() }}
