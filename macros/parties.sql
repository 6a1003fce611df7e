{# True where one is the Democratic party and the other the Republican. #}
{% macro are_opposed(party, other_party) -%}
    list_sort([{{ party }}, {{ other_party }}]) = ['democratic', 'republican']
{%- endmacro %}


{# True in a state whose ballot and rosters name no parties. #}
{% macro is_nonpartisan() -%}
    (state in (select nonpartisan.state from {{ ref('ref_states') }} as nonpartisan where nonpartisan.is_nonpartisan))
{%- endmacro %}


{# The party with most of the members, or `neither`. Null where the open seats could decide it. #}
{% macro majority(seats) -%}
    {% set rest, open = 'coalesce(' ~ seats ~ '.others, 0)', 'coalesce(' ~ seats ~ '.open_seats, 0)' %}
    case
        when {{ seats }}.democrats > {{ seats }}.republicans + {{ rest }} + {{ open }} then 'democratic'
        when {{ seats }}.republicans > {{ seats }}.democrats + {{ rest }} + {{ open }} then 'republican'
        when abs({{ seats }}.democrats - {{ seats }}.republicans) + {{ open }} <= {{ rest }} then 'neither'
    end
{%- endmacro %}
