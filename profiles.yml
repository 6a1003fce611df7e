# No credentials: each target is one DuckDB file under POLARIZATION_HOME.
polarization:
  target: sample
  outputs:
    sample: &shared
      type: duckdb
      path: "{{ env_var('POLARIZATION_HOME', '.') }}/sample.duckdb"
      # Several only wait for worker processes, which read the files and do the slow fits.
      threads: 6
      config_options:
        # BI drivers lag: DuckDB 2's own format opens in no 1.x client.
        storage_compatibility_version: v1.0.0
        autoinstall_known_extensions: false
      plugins:
        - module: polarization.plugin
          alias: polarization
          # Or DuckDB would keep in memory every table that it has touched. To choose the limit
          # yourself, set memory_limit under config_options.
          config: {limits_memory: true}
    real:
      <<: *shared
      path: "{{ env_var('POLARIZATION_HOME', '.') }}/real.duckdb"
    # The real data, but only the files whose terms allow commercial reuse.
    open:
      <<: *shared
      path: "{{ env_var('POLARIZATION_HOME', '.') }}/open.duckdb"
