models:
  - name: int_roll_calls
    description: >
      Contested floor votes, each once, from the newest full copy of each session. One row for each state,
      publisher, session and roll_call. times_recorded counts the roll calls of the day that it stands for.
    data_tests:
      - unique_key:
          arguments: {columns: [state, publisher, session, roll_call]}

  - name: int_voters
    description: >
      Who cast those votes. One row for each member release, chamber, year, publisher and voter. member_id
      is filled in where Open States' id belongs to a sitting member, and roll_calls counts the publisher's.
      is_id_elsewhere says that the id belongs to a member of the other chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, year, chamber, publisher, voter]}

  - name: int_voting_chambers
    description: >
      Whether a chamber's votes of a year can be used: reason is null if so. One row for each member release,
      and each chamber and year with contested floor votes.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, year, chamber]}
