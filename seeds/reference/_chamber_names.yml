seeds:
  - name: ref_chamber_names
    config: {tags: common}
    description: What each chamber is called. One row for each state and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber]}
