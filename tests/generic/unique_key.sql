{# The columns identify a row: none is null, and no two rows share them. Hashes find the suspects
   first, in a fraction of the memory. #}
{% test unique_key(model, columns) %}
{% set key = columns | join(', ') %}
select {{ key }}, count(*) as times
from {{ model }}
where
    {{ columns | join(' is null or ') }} is null
    or hash({{ key }}) in (select hash({{ key }}) from {{ model }} group by all having count(*) > 1)
group by all
having count(*) > 1 or {{ columns | join(' is null or ') }} is null
{% endtest %}
