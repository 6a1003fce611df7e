{# These read the columns of roll_calls. 1 if most of a party's voters said yea, -1 if nay, and 0 for a tie. #}
{% macro side_of(party) -%}
    sign({{ party }}_yeas - {{ party }}_nays)
{%- endmacro %}


{# Three quarters of the party's voters, or more, were on one side. #}
{% macro is_united(party) -%}
    (greatest({{ party }}_yeas, {{ party }}_nays) >= 3 * least({{ party }}_yeas, {{ party }}_nays))
{%- endmacro %}


{% macro is_united_party_line() -%}
    (is_party_line and {{ is_united('democratic') }} and {{ is_united('republican') }})
{%- endmacro %}
