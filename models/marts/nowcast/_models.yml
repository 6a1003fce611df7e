models:
  - name: chamber_polarization
    description: >
      Every chamber's polarization, from its first published year through `nowcast_through`, on one
      release's scale. One row for each state, year, chamber and measure.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber, measure]}
      - holds:
          name: chamber_polarization_holds_its_rules
          arguments:
            rules:
              - value >= 0
              - status in ('published', 'filled', 'nowcast')
              - status != 'published' or coalesce(lower_80, upper_80, lower_95, upper_95) is null
              - status = 'published' or (0 <= lower_95 and lower_95 <= lower_80 and lower_80 <= value)
              - status = 'published' or (value <= upper_80 and upper_80 <= upper_95)
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
        data_tests:
          - relationships:
              arguments: {to: ref('ref_states'), field: state}
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: value
        data_type: double
        description: The published value or our estimate, in Shor-McCarty's ideology units.
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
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
      - name: revision_sd
        data_type: double
        description: The root mean square of what later releases did to values of this age. Null with one release.
      - name: has_seat_counts
        data_type: boolean
        description: Seats by party are known for this chamber and year. If not, a nowcast's bounds are wider.
      - name: release
        data_type: varchar
        description: The Shor-McCarty release whose scale the row is on, as YYYY-MM.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"

  - name: chamber_rankings
    description: >
      Houses ranked among houses and senates among senates, in the year `nowcast_through`. One row
      for each state, chamber and measure.
    data_tests:
      - unique_key:
          arguments: {columns: [state, chamber, measure]}
      - holds:
          name: chamber_rankings_holds_its_rules
          arguments:
            rules:
              - rank between rank_lower_80 and rank_upper_80
              - rank_lower_80 >= 1 and rank_upper_80 <= 50
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: value
        data_type: double
        description: The value in `chamber_polarization`.
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: lower_80
        data_type: double
        description: "{{ doc('lower_bound') }}"
      - name: upper_80
        data_type: double
        description: "{{ doc('upper_bound') }}"
      - name: rank
        data_type: integer
        description: The rank. 1 is the most polarized.
      - name: rank_lower_80
        data_type: integer
        description: The smallest rank in its 80% range.
      - name: rank_upper_80
        data_type: integer
        description: The largest rank in its 80% range.
      - name: change_10y
        data_type: double
        description: The value less that of ten years before. Null if the series is shorter.
      - name: change_10y_lower_80
        data_type: double
        description: Its lower 80% bound. Null if both ends are published.
      - name: change_10y_upper_80
        data_type: double
        description: Its upper 80% bound. Null if both ends are published.
      - name: shared_error_share
        data_type: double
        description: The share of error variance that all states share in a year, as the draws use it.

  - name: chamber_composition
    description: >
      The seats and party medians behind each chamber's values. Nothing here is estimated. One row
      for each state, year and chamber.
    data_tests:
      - unique_key:
          arguments: {columns: [state, year, chamber]}
      - holds:
          name: chamber_composition_holds_its_rules
          arguments:
            rules:
              - coalesce(democrats + republicans, 1) between 1 and 1000
    columns:
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: democrats
        data_type: integer
        description: Democratic members. Null if unknown, as in Nebraska.
      - name: republicans
        data_type: integer
        description: Republican members. Null if unknown, as in Nebraska.
      - name: others
        data_type: integer
        description: Other members, without vacancies.
      - name: democratic_median
        data_type: double
        description: The Democrats' median ideology, in published years.
      - name: republican_median
        data_type: double
        description: The Republicans' median ideology, in published years.
      - name: source_file
        data_type: varchar
        description: The file that gave the seats.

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
        description: "The published value: the same release's if `rolling`, the newest's if `vintage`."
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
        description: For `vintage`, the revision that widens the bounds, estimated without the one being graded.
      - name: is_headline
        data_type: boolean
        description: "Counts in `nowcast_summary`: every `vintage` case, and `rolling` from 2010 at horizons 1 to 4."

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
