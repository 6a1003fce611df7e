models:
  - name: learn_people
    description: >
      Who is who across the member releases and rosters. One row, of three lists: each release's
      records, each roster's people with the evidence for their links, and the trial that grades linking.
    data_tests:
      - row_count:
          arguments: {expected: 1}
