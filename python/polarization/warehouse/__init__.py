"""What runs before, during and after dbt's models: the hooks, and the check of the vars."""
