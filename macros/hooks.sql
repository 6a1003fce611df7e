{# Before any model: check the vars, and see that they will take effect (warehouse/settings.py). #}
{% macro start_build() %}
    {% do check_vars() %}
    {% if execute and flags.WHICH in ['build', 'run', 'retry'] %}
        {% set our_vars = var_rules() | map('first') | list %}
        {% set models = {} %}
        {% for node in graph.nodes.values() if node.resource_type in ['model', 'snapshot'] %}
            {% do models.update({node.unique_id: {
                'name': node.name,
                'schema': node.schema,
                'alias': node.alias,
                'parents': node.depends_on.nodes,
                'vars': node.config.meta.get('vars'),
                'is_ephemeral': node.config.materialized == 'ephemeral',
                'is_selected': node.unique_id in selected_resources,
            }}) %}
        {% endfor %}
        {% do _ask('start', {
            'models': models,
            'settings_sql': render(_our_model('int_settings').raw_code),
            'our_vars': our_vars,
            'given_vars': invocation_args_dict.get('vars', {}) | list,
            'project_dir': invocation_args_dict.get('project_dir', '.') | string,
            'invocation': invocation_id,
            'is_fresh': flags.FULL_REFRESH | default(false) is true,
        }) %}
    {% endif %}
{% endmacro %}


{# After the last test: export a whole build that passed. If a whole build is not exported, this
   becomes a failing statement, so that a scheduled job cannot go stale and stay green. #}
{% macro finish_build(results) %}
    {% if execute and flags.WHICH in ['build', 'run', 'seed', 'test', 'retry'] %}
        {% set passed = results
            | selectattr('status', 'in', ['success', 'pass', 'warn']) | map(attribute='node.unique_id') | list %}
        {% set failed = results | selectattr('status', 'in', ['error', 'fail', 'partial success']) | list %}
        {# Looking only for failures would let a plain `dbt run` through. #}
        {% set nodes = _nodes_of_a_whole_build() %}
        {% set not_run = nodes | rejectattr('unique_id', 'in', passed) | list %}
        {% set kept = 'Any earlier export in exports/' ~ target.name ~ ' is kept.' %}

        {% if flags.WHICH in ['build', 'run', 'retry'] %}
            {% do _call_python('finish', {
                'schema': _our_model('int_settings').schema,
                'built': passed,
                'passed': results | selectattr('status', 'eq', 'pass') | rejectattr('failures')
                    | map(attribute='node.unique_id') | list,
                'invocation': invocation_id,
            }) %}
        {% endif %}

        {% if failed %}
            {{ _say('Not exported, because ' ~ failed | length ~ ' step(s) failed, the first being '
                ~ failed[0].node.name ~ '. ' ~ kept) }}
        {% elif not_run %}
            {{ _say('Not exported, because this was not a whole `dbt build`: ' ~ not_run | length ~ ' of '
                ~ nodes | length ~ ' models, seeds and tests did not run. ' ~ kept) }}
        {% elif flags.EMPTY or invocation_args_dict.get('sample') %}
            {% set problem = "The build ran with dbt's --empty or --sample." %}
        {% else %}
            {% set models = nodes | selectattr('resource_type', 'eq', 'model') | list %}
            {% set export = _call_python('export', {
                'target': target.name,
                'tables': _public_tables(nodes),
                'models': zip(models | map(attribute='schema'), models | map(attribute='alias')) | list,
                'tests': nodes | selectattr('resource_type', 'eq', 'test') | map(attribute='unique_id') | list,
                'is_all_ours': _is_all_ours(),
            }) %}
            {% set problem = export.problem %}
            {% if not problem %}
                {{ _say('Exported to ' ~ export.result ~ '. Open report.html there.') }}
            {% endif %}
        {% endif %}

        {% if target.name == 'sample' %}
            {{ _say('SYNTHETIC SAMPLE: every number is invented. For the real ones, run `make real` or `polarization build`.') }}
        {% endif %}
        {% if problem %}
            select error({{ sql_text('Not exported. ' ~ problem ~ ' ' ~ kept) }})
        {% endif %}
    {% endif %}
{% endmacro %}


{# dbt runs neither an ephemeral model nor a blank file, so we must not wait for one. #}
{% macro _nodes_of_a_whole_build() %}
    {% set nodes = [] %}
    {% for node in graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'seed', 'test'])
        if node.config.enabled and node.config.materialized != 'ephemeral'
        and (node.resource_type == 'seed' or node.raw_code | trim) %}
        {% do nodes.append(node) %}
    {% endfor %}
    {{ return(nodes) }}
{% endmacro %}


{# Our marts, wherever a user's project puts them, and any other model in their schema or the
   target's. That project may also put our inner layers there, and they stay private. #}
{% macro _public_tables(nodes) %}
    {% set schemas = [target.schema, _our_model('build_info').schema] %}
    {% set tables = {} %}
    {% for node in nodes | selectattr('resource_type', 'eq', 'model') | sort(attribute='alias') %}
        {% set layer = node.fqn[1] if node.package_name == 'polarization' %}
        {% if layer == 'marts' or (node.schema in schemas and layer not in ['staging', 'intermediate', 'learning']) %}
            {% set columns = {} %}
            {% for name, column in node.columns.items() %}
                {% do columns.update({name: column.description}) %}
            {% endfor %}
            {% do tables.update({node.unique_id: {
                'name': node.alias,
                'schema': node.schema,
                'description': node.description,
                'columns': columns,
                'has_csv': node.config.meta.get('csv', true),
                'is_by_state': node.config.meta.get('by_state', false),
            }}) %}
        {% endif %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{# Whether every model is read, at some remove, by one of our exposures, and no node has a hook. A
   user's own model is not, and its Jinja may give other SQL at each build. #}
{% macro _is_all_ours() %}
    {% for node in graph.nodes.values() if node.config.get('pre-hook') or node.config.get('post-hook') %}
        {{ return(false) }}
    {% endfor %}
    {% set read = [] %}
    {% for node in graph.nodes.values() | selectattr('resource_type', 'eq', 'model') | list
        + graph.exposures.values() | selectattr('name', 'in', ['exports', 'study_exports']) | list %}
        {% do read.extend(node.depends_on.nodes) %}
    {% endfor %}
    {{ return(not graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'snapshot'])
        | rejectattr('unique_id', 'in', read) | list) }}
{% endmacro %}


{% macro _our_model(name) %}
    {{ return(graph.nodes['model.polarization.' ~ name]) }}
{% endmacro %}


{# Returns the step's `result`, or the `problem` that stopped it. See warehouse/hooks.py. #}
{% macro _call_python(step, arguments) %}
    {% set answer = run_query('select polarization_hook(' ~ sql_text(step) ~ ', ' ~ sql_text(tojson(arguments)) ~ ')') %}
    {{ return(fromjson(answer[0][0])) }}
{% endmacro %}


{# The same for a step whose problem stops dbt. #}
{% macro _ask(step, arguments) %}
    {% set answer = _call_python(step, arguments) %}
    {{ exceptions.raise_compiler_error(answer.problem) if answer.problem }}
    {{ return(answer.result) }}
{% endmacro %}


{% macro _say(message) %}
    {% do log(message, info=true) %}
{% endmacro %}
