{# True where one is the Democratic party and the other the Republican. #}
{% macro are_opposed(party, other_party) -%}
    list_sort([{{ party }}, {{ other_party }}]) = ['democratic', 'republican']
{%- endmacro %}


{# True in a state whose ballot and rosters name no parties. #}
{% macro is_nonpartisan() -%}
    (state in (select nonpartisan.state from {{ ref('ref_states') }} as nonpartisan where nonpartisan.is_nonpartisan))
{%- endmacro %}
