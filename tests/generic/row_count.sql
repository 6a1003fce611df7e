{% test row_count(model, expected) %}
select count(*) as found, {{ expected }} as expected
from {{ model }}
having count(*) != {{ expected }}
{% endtest %}
