{# A table that is made again only as far as its code or its parents' rows have changed. See
   python/polarization/skipping/. With `meta: {by_state: true}`, that is judged for each state. #}
{% materialization kept_table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set existing, relation = load_cached_relation(this), this.incorporate(type='table') %}
    {% set name = [this.schema, this.identifier] %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% if existing and not existing.is_table %}
        {% do run_query('drop ' ~ existing.type ~ ' ' ~ existing) %}
    {% endif %}

    {% if model.language == 'python' %}
        {{ run_hooks(pre_hooks, inside_transaction=true) }}
        {% call statement('main', language='python', auto_begin=false) -%}
            {{ _stored_by_python(compiled_code, name) }}
        {%- endcall %}
        {% set is_unchanged = _ask('is_kept', {'name': name}) %}
        {% if post_hooks or pre_hooks %}
            {% call statement('begin') %} select 1 {% endcall %}
        {% endif %}
    {% else %}
        {# A hook may change anything. #}
        {% set plan = {'queries': [compiled_code]} if pre_hooks or post_hooks else _ask('plan', {
            'name': name,
            'is_by_state': model.config.meta.get('by_state', false),
            'sql': compiled_code,
            'parents': _parents(model),
            'config': [model.config, model.description, model.columns, model.constraints],
        }) %}
        {% set is_unchanged = plan.is_unchanged %}
        {% if not is_unchanged %}
            {{ run_hooks(pre_hooks, inside_transaction=true) }}
            {% do _follow(plan, relation) %}
        {% endif %}
    {% endif %}

    {% if post_hooks or pre_hooks or (model.language == 'sql' and not is_unchanged) %}
        {{ run_hooks(post_hooks, inside_transaction=true) }}
        {% do adapter.commit() %}
        {% do _ask('made', {'name': name}) %}
        {{ run_hooks(post_hooks, inside_transaction=false) }}
    {% endif %}
    {% if is_unchanged %}
        {% do store_raw_result('main', message='UNCHANGED', code='UNCHANGED', rows_affected=0) %}
    {% endif %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{# In one transaction. dbt's own `table` gets the same safety by building under another name and
   renaming twice, which takes longer than most of our models. #}
{% macro _follow(plan, relation) %}
    {% call statement('main') %}
        {% if plan.kept_states %}
            delete from {{ relation }} where not list_contains({{ sql_text_list(plan.kept_states) }}, state);
        {% else %}
            drop table if exists {{ relation }};
            {{ create_table_as(false, relation, plan.queries[0]) }}
        {% endif %}
        {% for query in (plan.queries if plan.kept_states else plan.queries[1:]) %}
            insert into {{ relation }} by name (
                {{ query }}
            );
        {% endfor %}
    {% endcall %}
    {% if not plan.kept_states %}
        {% do create_indexes(relation) %}
        {% do persist_docs(relation, model) %}
    {% endif %}
{% endmacro %}


{% macro _stored_by_python(code, name) -%}
{{ code }}

def materialize(result, warehouse):
    from polarization.warehouse.hooks import store

    store(warehouse, tuple({{ tojson(name) }}), result)
{% endmacro %}


{# A test that has passed on the same rows is not run again. It too may be judged for each state. #}
{% macro duckdb__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) %}
    {% set sql = default__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) %}
    {% set due = sql if flags.WHICH != 'build' else _ask('untested', {
        'test': model.unique_id,
        'is_by_state': model.config.meta.get('by_state', false),
        'sql': sql,
        'parents': _parents(model),
        'config': none,
    }) %}
    {{ due or 'select 0 as failures, false as should_warn, false as should_error' }}
{% endmacro %}


{% macro _parents(node) %}
    {% set parents = {} %}
    {% for id in node.depends_on.nodes %}
        {% set parent = graph.nodes.get(id) or graph.sources[id] %}
        {% do parents.update({parent.relation_name or id: [parent.schema, parent.get('alias') or parent.identifier]}) %}
    {% endfor %}
    {{ return(parents) }}
{% endmacro %}
