{# The mean distance between two members, if each party is a normal distribution. `share` is the
   Democrats' share of seats and `gap` the distance between the party means. #}
{% macro pairwise_distance(share, gap, democratic_sd, republican_sd) -%}
    {%- set sd = 'greatest(sqrt(' ~ democratic_sd ~ ' ** 2 + ' ~ republican_sd ~ ' ** 2), 1e-6)' -%}
    {%- set z = '(' ~ gap ~ ' / ' ~ sd ~ ')' -%}
    (
        2 / sqrt(pi()) * ({{ share }} ** 2 * {{ democratic_sd }} + (1 - {{ share }}) ** 2 * {{ republican_sd }})
        + 2 * {{ share }} * (1 - {{ share }}) * (
            {{ sd }} * sqrt(2 / pi()) * exp(-0.5 * {{ z }} ** 2)
            {#- DuckDB has no erf; this tanh is within 0.0004 of 2 * Phi(z) - 1. #}
            + {{ gap }} * tanh(sqrt(2 / pi()) * ({{ z }} + 0.044715 * {{ z }} ** 3))
        )
    )
{%- endmacro %}
