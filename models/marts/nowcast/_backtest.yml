models:
  - name: nowcast_backtest
    description: >
      Past nowcasts and their baselines, beside what was published. One row for each design,
      release, model, measure, chamber, state, origin_year and year.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, model, measure, chamber, state, origin_year, year]}
      - holds:
          name: nowcast_backtest_holds_its_rules
          arguments:
            rules:
              - year > origin_year
              - model != 'nowcast' or coalesce(lower_95 <= lower_80 and upper_80 <= upper_95, true)
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('nowcast_design') }}"
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('nowcast_model') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: origin_year
        data_type: integer
        description: The chamber's last published year that the estimate could see.
      - name: year
        data_type: integer
        description: The year estimated.
      - name: horizon
        data_type: integer
        description: "{{ doc('horizon') }}"
      - name: predicted
        data_type: double
        description: The estimate.
      - name: actual
        data_type: double
        description: "The published value: the newest release's in the two vintages, and otherwise the same release's."
      - name: lower_80
        data_type: double
        description: "{{ doc('lower_bound') }}"
      - name: upper_80
        data_type: double
        description: "{{ doc('upper_bound') }}"
      - name: lower_95
        data_type: double
        description: "{{ doc('lower_bound') }}"
      - name: upper_95
        data_type: double
        description: "{{ doc('upper_bound') }}"
      - name: predicted_change
        data_type: double
        description: The estimate less the value at the origin.
      - name: actual_change
        data_type: double
        description: The change over the same years within the release that grades.
      - name: revision_sd
        data_type: double
        description: 0 in the two vintages, whose bounds allow for revisions. Null for the other designs, which have none.
      - name: is_headline
        data_type: boolean
        description: "Counts in `nowcast_summary`: every case of the two vintages, and the rolling designs from 2010 at horizons 1 to 4."
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: evidence
        data_type: varchar
        description: "What the `nowcast` model had for this case: `votes`, `roster`, `seats` or `projection`. Other models' rows repeat it."

  - name: nowcast_scores
    description: >
      Error and coverage over all backtest cases. One row for each design, release, model, measure,
      chamber and horizon.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, model, measure, chamber, horizon]}
      - holds:
          name: nowcast_scores_holds_its_rules
          arguments:
            rules:
              - rmse >= 0
              - coalesce(coverage_80 <= coverage_95, true)
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('nowcast_design') }}"
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('nowcast_model') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: horizon
        data_type: integer
        description: "{{ doc('horizon') }}"
      - name: rmse
        data_type: double
        description: "{{ doc('rmse') }}"
      - name: change_rmse
        data_type: double
        description: The RMSE of the change since the origin.
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: coverage_80
        data_type: double
        description: "{{ doc('coverage') }}"
      - name: change_coverage_80
        data_type: double
        description: "{{ doc('change_coverage') }}"
      - name: coverage_80_with_revision
        data_type: double
        description: "{{ doc('revised_coverage') }}"
      - name: coverage_95
        data_type: double
        description: "{{ doc('coverage') }}"
      - name: change_coverage_95
        data_type: double
        description: "{{ doc('change_coverage') }}"
      - name: coverage_95_with_revision
        data_type: double
        description: "{{ doc('revised_coverage') }}"
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: nowcast_coverage
    description: >
      The nowcast's coverage on the headline cases: overall, and by horizon, chamber and state. One
      row for each design, release, measure, grouped_by and group_name.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, measure, grouped_by, group_name]}
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('nowcast_design') }}"
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: grouped_by
        data_type: varchar
        description: "`all`, `horizon`, `chamber` or `state`."
      - name: group_name
        data_type: varchar
        description: Which horizon, chamber or state.
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: coverage_80
        data_type: double
        description: "{{ doc('coverage') }}"
      - name: change_coverage_80
        data_type: double
        description: "{{ doc('change_coverage') }}"
      - name: coverage_80_with_revision
        data_type: double
        description: "{{ doc('revised_coverage') }}"
      - name: coverage_95
        data_type: double
        description: "{{ doc('coverage') }}"
      - name: change_coverage_95
        data_type: double
        description: "{{ doc('change_coverage') }}"
      - name: coverage_95_with_revision
        data_type: double
        description: "{{ doc('revised_coverage') }}"
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: share_below_80
        data_type: double
        description: The share of outcomes below the 80% bounds.
      - name: share_above_80
        data_type: double
        description: The share of outcomes above them.
      - name: mean_half_width_80
        data_type: double
        description: Half the mean width of the 80% range.

  - name: nowcast_summary
    description: >
      Error on the headline cases, as a share of `last_value`'s. One row for each design, release,
      model, measure and graded.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, model, measure, graded]}
      - holds:
          name: nowcast_summary_holds_its_rules
          arguments:
            rules:
              - rmse >= 0
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('nowcast_design') }}"
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('nowcast_model') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: graded
        data_type: varchar
        description: "`level`, or the `change` since the origin."
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: rmse
        data_type: double
        description: "{{ doc('rmse') }}"
      - name: rmse_ratio
        data_type: double
        description: The RMSE over `last_value`'s. Below 1 is better.
      - name: ratio_lower_95
        data_type: double
        description: "{{ doc('resampled_lower') }}"
      - name: ratio_upper_95
        data_type: double
        description: "{{ doc('resampled_upper') }}"
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: filling_scores
    description: >
      The filling, tested by hiding published values. One row for each measure, hole_years and
      model.
    data_tests:
      - unique_key:
          arguments: {columns: [measure, hole_years, model]}
      - holds:
          name: filling_scores_holds_its_rules
          arguments:
            rules:
              - rmse >= 0
    columns:
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: hole_years
        data_type: integer
        description: The number of years hidden in a row.
      - name: model
        data_type: varchar
        description: "`filled`, or the baselines `straight_line` and `last_value`."
      - name: rmse
        data_type: double
        description: "{{ doc('rmse') }}"
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: coverage_80
        data_type: double
        description: "{{ doc('coverage') }}"
      - name: coverage_95
        data_type: double
        description: "{{ doc('coverage') }}"
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: nowcast_evidence_scores
    description: >
      The level's error on the headline cases, by what the nowcast had to go on. One row for each
      design, release, measure, evidence and model.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, measure, evidence, model]}
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('nowcast_design') }}"
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: evidence
        data_type: varchar
        description: "What the `nowcast` model had for these cases: `votes`, `roster`, `seats` or `projection`."
      - name: model
        data_type: varchar
        description: "{{ doc('nowcast_model') }}"
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: rmse
        data_type: double
        description: "{{ doc('rmse') }}"
      - name: rmse_ratio
        data_type: double
        description: The RMSE over `last_value`'s. Below 1 is better.
      - name: ratio_lower_95
        data_type: double
        description: "{{ doc('resampled_lower') }}"
      - name: ratio_upper_95
        data_type: double
        description: "{{ doc('resampled_upper') }}"
      - name: coverage_80
        data_type: double
        description: "{{ doc('coverage') }}"
      - name: coverage_95
        data_type: double
        description: "{{ doc('coverage') }}"
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: party_position_scores
    description: >
      The error of the medians in `party_positions`, on the headline cases. One row for each design,
      release, party and model.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, party, model]}
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('nowcast_design') }}"
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: party
        data_type: varchar
        description: "`democratic`, `republican`, or `all` for the whole chamber."
      - name: model
        data_type: varchar
        description: "`nowcast`, or the baseline `last_value`."
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: rmse
        data_type: double
        description: "{{ doc('rmse') }}"
      - name: rmse_ratio
        data_type: double
        description: The RMSE over `last_value`'s. Below 1 is better.
      - name: ratio_lower_95
        data_type: double
        description: "{{ doc('resampled_lower') }}"
      - name: ratio_upper_95
        data_type: double
        description: "{{ doc('resampled_upper') }}"
      - name: coverage_80
        data_type: double
        description: "{{ doc('coverage') }}"
      - name: coverage_95
        data_type: double
        description: "{{ doc('coverage') }}"
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: range_coverage
    description: >
      How often the 80% ranges from joint draws held, on the headline cases that follow members. One
      row for each design, release, measure and graded.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, measure, graded]}
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('nowcast_design') }}"
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: graded
        data_type: varchar
        description: A chamber's `rank` in a year, or its `change` between two estimated years.
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: coverage_80
        data_type: double
        description: The share of outcomes inside the range.
      - name: mean_width
        data_type: double
        description: The range's mean width, in places or in the measure's units.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: voted_score_errors
    description: >
      Scores from votes against the published ones, for the newcomers of the headline `rolling`
      cases. One row for each group_name.
    data_tests:
      - unique_key:
          arguments: {columns: [group_name]}
    columns:
      - name: group_name
        data_type: varchar
        description: "A state; `all`; or whether the published score was fitted on those years too: `scored after the votes` or `scored before the votes`."
      - name: n
        data_type: integer
        description: "The cases: a newcomer counts once for each origin and year."
      - name: members
        data_type: integer
        description: How many different newcomers those are.
      - name: guess_rmse
        data_type: double
        description: The RMSE of the guess from the roster alone.
      - name: rmse
        data_type: double
        description: The RMSE of the score from votes.
      - name: rmse_ratio
        data_type: double
        description: The second over the first.
      - name: coverage_80
        data_type: double
        description: The share of published scores within 1.28 `score_sd` of ours.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: states
        data_type: integer
        description: How many states the cases are from.

  - name: nowcast_feature_effect
    description: >
      The level's error on the headline cases with the features in `nowcast_features`, and without
      them. Empty if that var is. One row for each design, release and measure.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, measure]}
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('nowcast_design') }}"
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: features
        data_type: varchar
        description: The features, separated by commas.
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: rmse_with
        data_type: double
        description: The RMSE with them.
      - name: rmse_without
        data_type: double
        description: The RMSE without them.
      - name: rmse_difference
        data_type: double
        description: The first less the second. Below zero, they help.
      - name: lower_95
        data_type: double
        description: "{{ doc('resampled_lower') }}"
      - name: upper_95
        data_type: double
        description: "{{ doc('resampled_upper') }}"
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: nowcast_horizon_scores
    description: >
      The nowcast's error and coverage from the headline origins, by what it had to go on and how
      far it looked. One row for each design, release, measure, evidence and horizon.
    data_tests:
      - unique_key:
          arguments: {columns: [design, release, measure, evidence, horizon]}
    columns:
      - name: design
        data_type: varchar
        description: "{{ doc('nowcast_design') }}"
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: evidence
        data_type: varchar
        description: "`votes`, `roster`, `seats`, `projection` or `all`."
      - name: horizon
        data_type: integer
        description: "{{ doc('horizon') }}"
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: rmse
        data_type: double
        description: "{{ doc('rmse') }}"
      - name: rmse_ratio
        data_type: double
        description: The RMSE over `last_value`'s. Below 1 is better.
      - name: coverage_80
        data_type: double
        description: "{{ doc('coverage') }}"
      - name: mean_half_width_80
        data_type: double
        description: Half the mean width of the 80% range.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: states
        data_type: integer
        description: How many states the cases are from.
