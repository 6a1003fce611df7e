models:
  - name: learn_people
    description: >
      Who is who across the member releases and rosters. A column of structs for each of: each release's
      records, each roster's people with the evidence for their links, and the trial that grades linking.
    data_tests:
      - unique_key:
          arguments: {columns: [records.member_release, records.state, records.record_id]}
          config: {where: records is not null}

  - name: learn_name_counts
    description: >
      How many people bear each surname and each first name. One row for each member_release, part and name.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, part, name]}
