-- The export's own list of public tables, so a user's models are here too.
with described as (
    select unnest(from_json(
        {{ sql_text(tojson(guide_rows())) if execute else "'[]'" }},
        '[{"table_name": "varchar", "schema_name": "varchar", "subject": "varchar", "text": "varchar",
        "is_start_here": "boolean", "is_selected": "boolean"}]'
    ), recursive := true)
),

stored as (
    select table_schema as schema_name, table_name, true as is_stored
    from information_schema.tables
    where table_catalog = current_database()
),

tidied as (
    select *, trim(regexp_replace(text, '\s+', ' ', 'g')) as description
    from described
    left join stored using (schema_name, table_name)
    where is_selected or is_stored
)

select
    table_name,
    subject,
    nullif(regexp_extract(description, 'One row\b[^.]*'), '') as grain,
    nullif(description, '') as description,
    is_start_here,
    {{ dataset() }} as dataset
from tidied
order by is_start_here desc, subject asc, table_name asc
