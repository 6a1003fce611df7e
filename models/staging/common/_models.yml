models:
  - name: stg_shor_mccarty
    description: >
      Each release's scores and party statistics. One row for each release, state, year and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [release, state, year, chamber]}

  - name: stg_seats
    description: >
      Seats by party, from every file and our own tally. One row for each source_file, state, year
      and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, state, year, chamber]}

  - name: stg_files
    description: >
      The input files and their hashes. One row for each path.
    data_tests:
      - unique_key:
          arguments: {columns: [path]}
