{# The publishers' files on the real target, and seeds with the same columns on the sample. #}
{% macro raw_input(source_table, sample_seed) -%}
    {{ ref(sample_seed) if target.name == 'sample' else source('raw', source_table) }}
{%- endmacro %}


{% macro dataset() -%}
    '{{ "synthetic sample" if target.name == "sample" else "real" }}'
{%- endmacro %}


{# The staging query of every source that is already `state, year, feature, value`. #}
{% macro stage_features(relation) -%}
    select
        state::varchar as state,
        year::integer as year,
        feature::varchar as feature,
        value::double as value,
        source_file::varchar as source_file,
        precedence::integer as precedence
    from {{ relation }}
{%- endmacro %}


{# One of the frames that a Python model returned together; see skipping/fits.py. #}
{% macro unbundle(relation, frame) -%}
    select unnest({{ frame }}) from {{ relation }} where {{ frame }} is not null
{%- endmacro %}


{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}


{# The features that a var lists, as spelt in `known`. A name that is not there stops the build. #}
{% macro known_features(var_name, listed, known) -%}
    select distinct
        coalesce({{ known }}.feature, error(
            'The var {{ var_name }} names "' || {{ listed }}.feature || '", which is not a feature. There are: '
            || (select string_agg(every_one.feature, ', ' order by every_one.feature) from {{ known }} as every_one)
        )) as feature
    from {{ listed }}
    left join {{ known }} on lower({{ listed }}.feature) = lower({{ known }}.feature)
{%- endmacro %}
