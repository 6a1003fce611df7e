models:
  - name: int_nowcast_settings
    description: >
      The nowcast's vars, resolved against the releases on disk, in one row.
    data_tests:
      - row_count:
          arguments: {expected: 1}

  - name: int_seats
    description: >
      The winning seat counts where files overlap. One row for each state, year and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber]}

  - name: int_presidential_lean
    description: >
      The Democratic two-party share, less the mean of the states. One row for each state and year.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year]}
      - holds:
          name: int_presidential_lean_holds_its_rules
          arguments:
            rules:
              - abs(lean) < 0.5

  - name: int_elections_seated
    description: >
      A running count of the elections whose winners have been seated. One row for each state,
      chamber and year.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, year]}

  - name: int_nowcast_origins
    description: >
      What was known of a chamber in each published year. One row for each release, state, chamber,
      measure and origin_year.
    data_tests:
      - unique_key:
          arguments: {columns: [release, state, chamber, measure, origin_year]}

  - name: int_nowcast_cases
    description: >
      The nowcast's inputs, and the outcome where it is published. One row for each release, state,
      chamber, measure, origin_year and year.
    data_tests:
      - unique_key:
          arguments: {columns: [release, state, chamber, measure, origin_year, year]}
      - holds:
          name: int_nowcast_cases_holds_its_rules
          arguments:
            rules:
              - horizon > 0
              - unseen_elections between 0 and elections
              - unseen_years between 0 and horizon

  - name: int_revisions
    description: >
      Squared differences between two releases, summed. One row for each earlier_release,
      later_release, measure and age.
    data_tests:
      - unique_key:
          arguments: {columns: [earlier_release, later_release, measure, age]}

  - name: int_fill_cases
    description: >
      Values filled between two published years, in true holes and hidden ones. One row for each
      state, chamber, measure, from_year, to_year and year.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, measure, from_year, to_year, year]}

  - name: int_fill_bounds
    description: >
      The filled values with their bounds. One row for each state, chamber, measure, from_year,
      to_year and year.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, measure, from_year, to_year, year]}

  - name: int_drift
    description: >
      The yearly change that the drift baseline adds. One row for each release, measure and
      origin_year.
    data_tests:
      - unique_key:
          arguments: {columns: [release, measure, origin_year]}

  - name: int_nowcast_errors
    description: >
      Each backtest case's errors, and whether its bounds held. One row for each design, release,
      model, measure, chamber, state, origin_year and year.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, model, measure, chamber, state, origin_year, year]}

  - name: int_nowcast_paired_errors
    description: >
      The headline cases' squared errors beside last_value's, summed. One row for each design,
      release, model, measure, graded and state.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, model, measure, graded, state]}
