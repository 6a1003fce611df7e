models:
  - name: stg_acs
    description: >
      ACS features, from every file. One row for each source_file, state, year and feature.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, state, year, feature]}

  - name: stg_climate
    description: >
      Yale's climate belief, from every file. One row for each source_file, state, year and feature.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, state, year, feature]}

  - name: stg_religion
    description: >
      Gallup's religiosity, from every file. One row for each source_file, state, year and feature.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, state, year, feature]}

  - name: stg_own_features
    description: >
      The user's own features, from every file. One row for each source_file, state, year and
      feature.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, state, year, feature]}

  - name: stg_stanford_msa
    description: >
      Stanford MSA incidents. The publisher reuses two ids. One row for each source_file,
      incident_id and occurred_on.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, incident_id, occurred_on]}

  - name: stg_gun_violence_archive
    description: >
      Gun Violence Archive incidents, from every file. One row for each source_file and incident_id.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, incident_id]}
