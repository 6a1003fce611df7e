-- The export's own list of public tables, so a user's models are here too.
with described as (
    select unnest(from_json(
        {{ sql_text(tojson(guide_rows())) if execute else "'[]'" }},
        '[{"table_name": "varchar", "subject": "varchar", "text": "varchar",
        "is_start_here": "boolean", "key_columns": "varchar"}]'
    ), recursive := true)
),

tidied as (
    select *, trim(regexp_replace(text, '\s+', ' ', 'g')) as description
    from described
)

select
    table_name,
    subject,
    nullif(regexp_extract(description, 'One row\b[^.]*'), '') as grain,
    nullif(description, '') as description,
    is_start_here,
    {{ dataset() }} as dataset,
    key_columns
from tidied
order by is_start_here desc, subject asc, table_name asc
