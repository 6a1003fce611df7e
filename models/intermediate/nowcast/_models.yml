models:
  - name: int_unnamed_members
    description: Members whose votes give no score under their own name, and why. One row for each.
    data_tests:
      - unique_key:
          arguments: {columns: [member_id]}

  - name: int_member_scores
    description: Each member's score and what it rests on. One row for each state, year, chamber and member.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, member_id]}

  - name: int_roster_seats
    description: >
      The members of each party in each roster, as legislator_scores lists them. One row for each state,
      year and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber]}

  - name: int_seats
    description: >
      Seats by party, from the roster or table that was added last. One row for each state, year and chamber.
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

  - name: int_nowcast_origins
    description: >
      What was known of a chamber in each published year. One row for each release, state, chamber,
      measure and origin_year.
    data_tests:
      - unique_key:
          arguments: {columns: [release, state, chamber, measure, origin_year]}

  - name: int_nowcast_cases
    description: >
      The chamber model's inputs in past years, and the outcome where it is published. One row for each release, state,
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
      The headline cases' squared errors beside another model's, summed. One row for each design,
      release, model, against, measure, graded, evidence and state.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, model, against, measure, graded, evidence, state]}

  - name: int_published_quantities
    description: >
      The two measures and the three medians, as published. One row for each release, state,
      chamber, measure and year.
    data_tests:
      - unique_key:
          arguments: {columns: [release, state, chamber, measure, year]}

  - name: int_known_members
    description: >
      The members whose scores may be used at each cutoff. One row for each member_release,
      scores_through and member_id.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, scores_through, member_id]}

  - name: int_party_baselines
    description: >
      The mean and spread of each state's parties at each cutoff. One row for each member_release,
      scores_through, state and party.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, scores_through, state, party]}

  - name: int_entrant_cases
    description: >
      The newcomer model's inputs, and the score where it is published. Rows with no member_id stand
      for anyone. One row for each member_release, scores_through, state, party and member_id.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, scores_through, state, party, "coalesce(member_id, '')"]}

  - name: int_chamber_years
    description: >
      Whether a chamber has a roster, the seat counts that overrule it or stand in for it, and its
      usual turnover in earlier years. One row for each member_release, state, chamber and year.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, chamber, year]}

  - name: int_nowcast_features
    description: >
      The features in nowcast_features as known at each origin, in standard deviations from the mean
      state. One row for each state, origin_year and feature.
    data_tests:
      - unique_key:
          arguments: {columns: [state, origin_year, feature]}

  - name: int_backtest
    description: >
      Past estimates of the measures and medians, and their baselines, beside what was published.
      One row for each design, release, model, measure, state, chamber, origin_year and year.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, model, measure, state, chamber, origin_year, year]}

  - name: int_aggregates
    description: >
      The publishers' figures, with an error for every median. One row for each release, state,
      chamber and year.
    data_tests:
      - unique_key:
          arguments: {columns: [release, state, chamber, year]}

  - name: int_designs
    description: >
      The backtest's designs. Two with the same release, lag and kind share their estimates. One row
      for each design and release.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release]}

  - name: int_origins
    description: >
      The past origins from which members are followed. One row for each release, lag and made_in.
    data_tests:
      - unique_key:
          arguments: {columns: [release, lag, made_in]}

  - name: int_today
    description: >
      The year that the estimates take for the present, in one row.
    data_tests:
      - row_count:
          arguments: {expected: 1}

  - name: int_last_origin
    description: >
      The origin of the estimates that we publish. One row for each state.
    data_tests:
      - unique_key:
          arguments: {columns: [state]}

  - name: int_chamber_spans
    description: >
      The last year to estimate. One row for each state and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber]}

  - name: int_chamber_model_errors
    description: >
      The chamber model's measures and medians, with their errors where these are known. One row for
      each release, measure, state, chamber, origin_year, year and hides_seats.
    data_tests:
      - unique_key:
          arguments: {columns: [release, measure, state, chamber, origin_year, year, hides_seats]}

  - name: int_chamber_model_estimates
    description: >
      The same from the graded origins on, with the half-widths of their bounds.
    data_tests:
      - unique_key:
          arguments: {columns: [release, measure, state, chamber, origin_year, year, hides_seats]}
      - holds:
          name: int_chamber_model_estimates_holds_its_rules
          arguments:
            rules:
              - half_width_80 <= half_width_95

  - name: int_error_correlations
    description: >
      How the chamber model's errors correlate between measures, between a state's chambers and
      across the nation, in one row.
    data_tests:
      - row_count:
          arguments: {expected: 1}

  - name: int_member_figures
    description: >
      The summaries of each chamber's draws. One row for each state, chamber, year and quantity.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, year, quantity]}

  - name: int_followed_years
    description: >
      The years whose estimates come from the members. One row for each state, chamber and year.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, year]}

  - name: int_series_without_members
    description: >
      Published values, filled holes, and the chamber model's estimates where no members are
      followed. One row for each state, chamber, measure and year.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, measure, year]}

  - name: int_series
    description: >
      The measures and medians that we publish, with their bounds. One row for each state, chamber,
      measure and year.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, measure, year]}

  - name: int_past_seats
    description: >
      The seats in the years that a backtest can grade. One row for each state, chamber and year.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, year]}

  - name: int_past_chamber_years
    description: >
      The rows of int_chamber_years that a backtest can grade. One row for each member_release, state, chamber
      and year.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, state, chamber, year]}

  - name: int_past_members
    description: >
      Who sat in the years that a backtest can grade. One row for each member_release, year, chamber and member_id.
    data_tests:
      - unique_key:
          arguments: {columns: [member_release, year, chamber, member_id]}

  - name: int_present_cases
    description: >
      The chamber model's inputs for the years after each chamber's last published one. One row for each state,
      chamber, measure and year.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, measure, year]}

  - name: int_present_estimates
    description: >
      The chamber model's estimates for those years, with their half-widths. One row for each state, chamber,
      measure, year and hides_seats.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, measure, year, hides_seats]}

  - name: int_national_years
    description: >
      The years in which nearly all chambers have a value. One row for each year and measure.
    data_tests:
      - unique_key:
          arguments: {columns: [year, measure]}
