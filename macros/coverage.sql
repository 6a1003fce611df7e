{# The share of cases inside each kind of bound, as aggregates over int_nowcast_errors. #}
{% macro coverage_columns() -%}
    {%- for level in [80, 95] %}
    avg(is_in_{{ level }}::integer) as coverage_{{ level }},
    avg(is_change_in_{{ level }}::integer) as change_coverage_{{ level }},
    avg(is_in_{{ level }}_with_revision::integer) as coverage_{{ level }}_with_revision{{ "," if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# Published figures have three decimals, so one may lie on a bound. Rounding must not put it outside. #}
{% macro is_within(value, level, table='') -%}
    {{ value }} between {{ table }}lower_{{ level }} - 1e-9 and {{ table }}upper_{{ level }} + 1e-9
{%- endmacro %}
