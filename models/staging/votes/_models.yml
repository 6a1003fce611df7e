models:
  - name: stg_roll_calls
    description: >
      Roll calls of floors and committees alike. One row for each file, session and roll_call. The chamber
      is as its publisher gives it, and voted_on is null where the date was junk. listed counts everyone on the
      roll, those who did not vote included. In a plain table of votes, each day of a chamber is a session.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, state, session, roll_call]}

  - name: stg_voters
    description: The people who voted. One row for each file, session and voter. district is null if unknown.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, state, session, voter]}
