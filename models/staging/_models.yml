models:
  - name: stg_shor_mccarty
    description: >
      Each release's scores and party statistics. One row for each release, state, year and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [release, state, year, chamber]}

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

  - name: stg_seats
    description: >
      Seats by party, from every file and our own tally. One row for each source_file, state, year
      and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, state, year, chamber]}

  - name: stg_presidential_returns
    description: >
      Presidential votes, a row for each candidate's line on a ballot.
    data_tests:
      - holds:
          name: stg_presidential_returns_holds_its_rules
          arguments:
            rules:
              - votes >= 0 or votes is null

  - name: stg_files
    description: >
      The input files and their hashes. One row for each path.
    data_tests:
      - unique_key:
          arguments: {columns: [path]}
