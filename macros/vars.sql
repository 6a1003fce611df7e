{# A user's value as a SQL literal. Whatever it holds, it stays text. #}
{% macro sql_text(value) -%}
    {%- if value is none -%}
        null::varchar
    {%- else -%}
        '{{ (value | string).replace("'", "''") }}'
    {%- endif -%}
{%- endmacro %}


{% macro sql_text_list(values) -%}
    [{% for value in values %}{{ sql_text(value) }}{{ ", " if not loop.last }}{% endfor %}]::varchar[]
{%- endmacro %}


{# Stop on a var of the wrong form. Whether the data has that year, release or feature is checked
   by the models that use it. #}
{% macro check_vars() %}
    {% for name, is_valid, expected in var_rules() if not is_valid %}
        {{ exceptions.raise_compiler_error(
            'The var ' ~ name ~ ' is "' ~ var(name) ~ '", but must be ' ~ expected ~ '.'
        ) }}
    {% endfor %}
{% endmacro %}


{# Each var's name, whether its value has the right form, and that form in words. #}
{% macro var_rules() %}
    {% set years = var('study_years') %}
    {% set features = var('feature_set') %}
    {% set rules = [
        ('study_release', _is_release(var('study_release')), 'a release such as "2018-07"'),
        ('study_years',
            _is_list(years) and years | reject('integer') | list == [],
            'a list of years such as [2013, 2014]'),
        ('score_year', _is_whole(var('score_year'), 1900, 2100), 'a year'),
        ('feature_set',
            features in ['paper', 'selected'] or _is_list(features),
            'paper, selected, or a list of feature names'),
        ('flag_tolerance', _is_between(var('flag_tolerance'), 0, 2), 'a number from 0 to 2'),
        ('min_correlation', _is_between(var('min_correlation'), 0, 1), 'a number from 0 to 1'),
        ('random_seed', _is_whole(var('random_seed'), 0, 2 ** 31 - 1), 'a whole number from 0 to 2147483647'),
        ('repeated_splits',
            var('repeated_splits') is none or _is_whole(var('repeated_splits'), 1, 10000),
            'a whole number from 1 to 10000'),
        ('nowcast_release',
            var('nowcast_release') is none or _is_release(var('nowcast_release')),
            'a release such as "2025-01"'),
        ('nowcast_through',
            var('nowcast_through') is none or _is_whole(var('nowcast_through'), 1900, 2100),
            'a year up to 2100'),
        ('nowcast_later_rosters',
            var('nowcast_later_rosters') is none or var('nowcast_later_rosters') is boolean,
            'true or false'),
        ('nowcast_features',
            var('nowcast_features') == [] or _is_names(var('nowcast_features')),
            'a list of feature names, such as [pct_internet]'),
    ] %}
    {{ return(rules) }}
{% endmacro %}


{% macro _is_between(value, lowest, highest) %}
    {{ return(value is number and value is not boolean and lowest <= value <= highest) }}
{% endmacro %}


{% macro _is_whole(value, lowest, highest) %}
    {{ return(value is integer and _is_between(value, lowest, highest)) }}
{% endmacro %}


{% macro _is_list(value) %}
    {{ return(value is sequence and value is not string and value is not mapping and value | length > 0) }}
{% endmacro %}


{% macro _is_names(value) %}
    {# YAML reads a feature called 2020 as a number. #}
    {{ return(_is_list(value) and value | reject('string') | reject('number') | list == []) }}
{% endmacro %}


{% macro _is_release(value) %}
    {{ return(modules.re.fullmatch('\\d{4}-\\d{2}', value | string) is not none) }}
{% endmacro %}
