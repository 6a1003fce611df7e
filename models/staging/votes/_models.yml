models:
  - name: stg_roll_calls
    description: >
      Roll calls of floors and committees alike. One row for each file, session and roll_call. The chamber
      is as its publisher gives it, and voted_on is null where the date was junk.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, state, session, roll_call]}

  - name: stg_voters
    description: The people who voted. One row for each file, session and voter.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, state, session, voter]}
