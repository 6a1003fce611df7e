{# A table that is dropped and made again in one transaction. dbt's own `table` gets the same safety
   by building under another name and renaming twice, which takes longer than most of our models. #}
{% materialization replaced_table, adapter='duckdb' %}
    {% set existing, relation = load_cached_relation(this), this.incorporate(type='table') %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% call statement('main') %}
        {% if existing %} drop {{ existing.type }} {{ existing }}; {% endif %}
        {{ create_table_as(false, relation, compiled_code) }}
    {% endcall %}
    {% do create_indexes(relation) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do persist_docs(relation, model) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
