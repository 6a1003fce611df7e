{# What dbt's graph says of each public table. Our subjects are folders, and a user's is their project. #}
{% macro guide_rows() %}
    {% set nodes = _nodes_of_a_whole_build() | selectattr('resource_type', 'eq', 'model') | list %}
    {% set rows = [] %}
    {% for table in _public_tables(nodes) %}
        {% set node = nodes | selectattr('alias', 'eq', table.name) | selectattr('schema', 'eq', table.schema) | first %}
        {% do rows.append({
            'table_name': table.name,
            'schema_name': table.schema,
            'subject': node.fqn[2] if node.package_name == 'polarization' and node.fqn[3:] else node.package_name,
            'text': table.description,
            'is_start_here': 'start_here' in node.tags,
            'is_selected': node.unique_id in selected_resources,
        }) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}
