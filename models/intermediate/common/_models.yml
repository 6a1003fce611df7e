models:
  - name: int_settings
    description: >
      The vars, typed, in one row.
    data_tests:
      - row_count:
          arguments: {expected: 1}

  - name: int_published_scores
    description: >
      Every published value of every release. One row for each release, state, chamber, measure and
      year.
    data_tests:
      - unique_key:
          arguments: {columns: [release, state, chamber, measure, year]}
      - holds:
          name: int_published_scores_holds_its_rules
          arguments:
            rules:
              - value between 0 and 10

  - name: int_elections_seated
    description: >
      A running count of the elections whose winners have been seated. One row for each state,
      chamber and year.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, year]}
