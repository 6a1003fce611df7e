{# Every rule is true of every row. A rule that comes out null is broken. #}
{% test holds(model, rules) %}
{% for rule in rules %}
select {{ sql_text(rule) }} as broken_rule, * from {{ model }} where ({{ rule }}) is not true
{{ "union all" if not loop.last }}
{% endfor %}
{% endtest %}
