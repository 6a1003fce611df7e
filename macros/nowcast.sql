{# The two released measures, as against the three medians that inner tables carry beside them. #}
{% macro is_measure(column='measure') -%}
    {{ column }} in ('party_gap', 'member_distance')
{%- endmacro %}


{% macro is_party_median(column='measure') -%}
    {{ column }} in ('democratic_median', 'republican_median')
{%- endmacro %}


{# Time as a chamber feels it, in elections. #}
{% macro election_clock(elections, years) -%}
    ({{ elections }} + {{ size('year_on_election_clock') }} * ({{ years }})::double)
{%- endmacro %}


{# From an origin, a chamber's members are followed if some roster is newer. With none, they are
   projected, unless newer seat counts give the chamber model more to go on. `years` is a row of
   int_chamber_years. #}
{% macro follows_members(years, origin) -%}
    coalesce({{ years }}.roster_year > {{ origin }} or {{ years }}.seats_year <= {{ origin }}, false)
{%- endmacro %}


{# The chamber model's estimate with what the user's features add. A measure is never below zero. #}
{% macro pushed(predicted, push) -%}
    greatest({{ predicted }} + {{ push }}, if({{ is_measure() }}, 0, null))
{%- endmacro %}


{# The chamber model's half-width, with the error of a release that adds so many years. #}
{% macro revised_half_width(level, years_added) -%}
    sqrt(half_width_{{ level }} ** 2 + ({{ {80: 1.2816, 95: 1.96}[level] }} * stated_error) ** 2 * ({{ years_added }}) / 2)
{%- endmacro %}


{# The four bounds around a value, from the columns `<width>_80` and `<width>_95`. #}
{% macro bound_columns(value, width) -%}
    {%- for level in [80, 95] %}
    {{ value }} - if({{ is_measure() }} and {{ width }}_{{ level }} > {{ value }}, {{ value }}, {{ width }}_{{ level }})
        as lower_{{ level }},
    {{ value }} + {{ width }}_{{ level }} as upper_{{ level }}{{ "," if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# What chamber_structure holds besides the majority's median, under its names in the draws. #}
{% macro structure_quantities() %}
    {{ return({
        'democratic_spread': 'democratic_sd',
        'republican_spread': 'republican_sd',
        'three_fifths_pivot_left': 'three_fifths_pivot_left',
        'three_fifths_pivot_right': 'three_fifths_pivot_right',
        'two_thirds_pivot_left': 'two_thirds_pivot_left',
        'two_thirds_pivot_right': 'two_thirds_pivot_right',
        'share_in_overlap': 'share_in_overlap',
    }) }}
{% endmacro %}


{# A chamber's median, if each party is a logistic distribution: it lies in the majority, nearer
   the other party as the majority narrows. `share` is the Democrats' share of seats. #}
{% macro implied_median(share, democratic, republican) -%}
    {%- set depth = '-ln(greatest(abs(2 * ' ~ share ~ ' - 1), 1e-9)) * sqrt(3) / pi()' -%}
    {%- set middle = '(' ~ democratic ~ ' + ' ~ republican ~ ') / 2' -%}
    case
        when {{ share }} >= 0.5 then least({{ democratic }} + {{ depth }} * coalesce(democratic_sd, 0), {{ middle }})
        when {{ share }} < 0.5 then greatest({{ republican }} - {{ depth }} * coalesce(republican_sd, 0), {{ middle }})
    end
{%- endmacro %}


{# Which way is more extreme for a party: -1 for Democrats, 1 for Republicans, 0 for anyone else. #}
{% macro side(party) -%}
    case {{ party }} when 'democratic' then -1 when 'republican' then 1 else 0 end
{%- endmacro %}


{# The first columns of chamber_cautions. A figure's cautions are shown in order of position. #}
{% macro caution_of(position, kind) -%}
    state, year, chamber, measure, {{ position }} as position, '{{ kind }}' as kind
{%- endmacro %}


{# The years that a backtest can grade. #}
{% macro is_past() -%}
    year <= (select settings.last_published_year from {{ ref('int_nowcast_settings') }} as settings)
{%- endmacro %}


{# An aggregate: the status of a figure that is made from several rows of a series. #}
{% macro status_of_several() -%}
    case
        when bool_or(status = 'nowcast') then 'nowcast'
        when bool_or(status = 'filled') then 'filled'
        else 'published'
    end
{%- endmacro %}


{# Aggregates: the four bounds of some draws. A figure that is published has none. #}
{% macro drawn_bounds(draw, is_published) -%}
    {%- for name, share in [('lower_80', 0.1), ('upper_80', 0.9), ('lower_95', 0.025), ('upper_95', 0.975)] %}
    quantile_cont({{ draw }}, {{ share }}) filter (where not ({{ is_published }})) as {{ name }}{{ "," if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# Aggregates over national_draws: a figure and its bounds. A published one is the same in every draw. #}
{% macro national_figure() -%}
    if(status = 'published', min(draws.value), avg(draws.value order by draw)) as value,
    status,
    {{ drawn_bounds('draws.value', "status = 'published'") }}
{%- endmacro %}
