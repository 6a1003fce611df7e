{# Export only a whole build that passed. Looking for failures would let a plain `dbt run` through,
   so every model, seed and test of the project must be among the successes. #}
{% macro export_if_whole(results) %}
    {% if execute and flags.WHICH in ['build', 'run', 'seed', 'test', 'retry'] %}
        {% set passed = results
            | selectattr('status', 'in', ['success', 'pass']) | map(attribute='node.unique_id') | list %}
        {% set failed = results | selectattr('status', 'in', ['error', 'fail', 'warn']) | list %}
        {% set nodes = graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'seed', 'test'])
            | selectattr('config.enabled') | list %}
        {% set not_run = nodes | rejectattr('unique_id', 'in', passed) | list %}

        {% if failed %}
            {% set reason = (failed | length) ~ ' step(s) failed, the first being ' ~ failed[0].node.name %}
        {% elif not_run %}
            {% set reason = 'this was not a whole `dbt build`: ' ~ (not_run | length) ~ ' of '
                ~ (nodes | length) ~ ' models, seeds and tests did not run' %}
        {% elif flags.EMPTY or invocation_args_dict.get('sample') %}
            {% set reason = 'the build ran with --empty or --sample' %}
        {% endif %}

        {% if reason is defined %}
            {{ log('Not exported, because ' ~ reason ~ '. Any earlier export in exports/' ~ target.name ~ ' is kept.', info=true) }}
        {% else %}
            {% set public = nodes | selectattr('resource_type', 'eq', 'model') | selectattr('schema', 'eq', 'main')
                | map(attribute='alias') | sort %}
            {% set folder = run_query(
                'select export_warehouse(' ~ sql_text(target.name) ~ ', ' ~ sql_text_list(public) ~ ')'
            )[0][0] %}
            {{ log('Exported to ' ~ folder ~ '. Open report.html there.', info=true) }}
        {% endif %}
        {% if target.name == 'sample' %}
            {{ log('SYNTHETIC SAMPLE: every number is invented. For the real ones, run `make real` or `polarization build`.', info=true) }}
        {% endif %}
    {% endif %}
{% endmacro %}
