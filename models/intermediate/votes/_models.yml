models:
  - name: int_roll_calls
    description: >
      Floor votes on which anyone dissented, with their publishers' voters. One row for each roll_call_id. is_telling
      marks those that are neither lopsided nor a repeat, and times_recorded counts the day's that are alike.
    data_tests:
      - unique_key:
          arguments: {columns: [roll_call_id]}

  - name: int_roll_call_labels
    description: What each roll call with any dissent was about, and its source's tally. One row for each roll_call_id.
    data_tests:
      - unique_key:
          arguments: {columns: [roll_call_id]}

  - name: int_linked_voters
    description: >
      The voters who are linked to a member, with a number for each member of a state. One row for each member
      release, chamber, year, publisher and voter.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, year, chamber, publisher, voter]}

  - name: int_member_votes
    description: >
      The record, with each side as a list of members' numbers and nobody on it twice. One row for each member
      release and roll call. The ideal points read it so, and member_votes spells it out.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, roll_call_id]}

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
