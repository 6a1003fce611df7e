{# What dbt's graph says of each public table. Our subjects are folders, and a user's is their project. #}
{% macro guide_rows() %}
    {% set nodes = _nodes_of_a_whole_build() | selectattr('resource_type', 'eq', 'model') | list %}
    {% set keys, rows = {}, [] %}
    {% for test in graph.nodes.values() if test.get('test_metadata', {}).get('name') in ['unique_key', 'unique'] %}
        {% set columns = test.test_metadata.kwargs.get('columns') or [test.column_name] %}
        {% do keys.setdefault(test.attached_node, columns | join(', ')) %}
    {% endfor %}
    {% for id, table in _public_tables(nodes).items() %}
        {% set node = graph.nodes[id] %}
        {% if node.unique_id in selected_resources or adapter.get_relation(node.database, node.schema, node.alias) %}
            {% do rows.append({
                'table_name': table.name,
                'subject': node.fqn[2] if node.package_name == 'polarization' and node.fqn[3:] else node.package_name,
                'text': table.description,
                'is_start_here': 'start_here' in node.tags,
                'key_columns': keys.get(node.unique_id),
            }) %}
        {% endif %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}
