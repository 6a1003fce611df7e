models:
  - name: stg_roll_call_ids
    description: >
      Which file's copy stands for each roll call. One row for each roll_call_id. is_picked marks a plain table
      that is not known to hold all the votes of its days.
    data_tests:
      - unique_key:
          arguments: {columns: [roll_call_id]}

  - name: stg_roll_calls
    description: >
      Roll calls of floors and committees alike, each from the copy that stands. One row for each roll_call_id. The
      voters and the long labels are kept only where someone dissented. The chamber is as its publisher gives it, and
      voted_on is null where the date was junk. listed counts everyone on the roll, those who did not vote included.
      In a plain table of votes, each day of a chamber is a session.
    data_tests:
      - unique_key:
          arguments: {columns: [roll_call_id]}

  - name: stg_voters
    description: >
      The people who voted. One row for each file, session and voter. other_ids is a JSON object of their ids in
      other registers.
    data_tests:
      - unique_key:
          arguments: {columns: [source_file, state, publisher, session, voter]}
