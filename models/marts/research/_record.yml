models:
  - name: past_estimates
    description: >
      The estimates that each version of the project published, dated, beside what a later release
      went on to publish. Empty in the sample. One row for each version, state, year, chamber and
      measure.
    data_tests:
      - unique_key:
          arguments: {columns: [version, state, year, chamber, measure]}
      - holds:
          name: past_estimates_holds_its_rules
          arguments:
            rules:
              - lower_95 <= lower_80 and lower_80 <= upper_80 and upper_80 <= upper_95
              - actual is null or actual_release > release
    columns:
      - name: version
        data_type: varchar
        description: The version of `polarization` that made the estimate.
      - name: state
        data_type: varchar
        description: "{{ doc('state') }}"
      - name: year
        data_type: integer
        description: "{{ doc('year') }}"
      - name: chamber
        data_type: varchar
        description: "{{ doc('chamber') }}"
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: made_on
        data_type: date
        description: The day on which the estimate was made.
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: value
        data_type: double
        description: The estimate as it was published, to three decimals.
      - name: lower_80
        data_type: double
        description: Its lower 80% bound.
      - name: upper_80
        data_type: double
        description: Its upper 80% bound.
      - name: lower_95
        data_type: double
        description: Its lower 95% bound.
      - name: upper_95
        data_type: double
        description: Its upper 95% bound.
      - name: actual
        data_type: double
        description: What `actual_release` published for this year, on its own scale. Null until a later release covers it.
      - name: actual_release
        data_type: varchar
        description: The newest release that is later than `release` and covers this row.
      - name: origin_year
        data_type: integer
        description: The chamber's last published year in `release`.
      - name: last_value
        data_type: double
        description: What `release` published for `origin_year`, the naive baseline. Null if that release is not on disk.
      - name: actual_change
        data_type: double
        description: The change since `origin_year` within `actual_release`. The estimated change is `value - last_value`.
      - name: evidence
        data_type: varchar
        description: What the estimate rested on, as in `chamber_polarization`.
      - name: revision_sd
        data_type: double
        description: How far a later release was expected to move the level, beyond the bounds. It is 0 where they were for the level.
      - name: fingerprint
        data_type: varchar
        description: The fingerprint of the export that the estimate came from. Null for version 0.1.0, which had none.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: promised
        data_type: varchar
        description: "{{ doc('promised') }}"
      - name: promise_held_80
        data_type: boolean
        description: Whether the 80% bounds held what was `promised`. Null until that can be graded.
      - name: promise_held_95
        data_type: boolean
        description: The same for the 95% bounds.
      - name: level_held_80
        data_type: boolean
        description: Whether they held `actual`, once widened by `revision_sd` if they were for the change.
      - name: level_held_95
        data_type: boolean
        description: The same for the 95% bounds.

  - name: past_estimate_scores
    description: >
      The grades of `past_estimates`, beside a naive baseline. Empty until a later release covers
      their years. One row for each version, measure and actual_release.
    data_tests:
      - unique_key:
          arguments: {columns: [version, measure, actual_release]}
    columns:
      - name: version
        data_type: varchar
        description: The version of `polarization` that made the estimates.
      - name: measure
        data_type: varchar
        description: "{{ doc('measure') }}"
      - name: actual_release
        data_type: varchar
        description: The release that grades them.
      - name: first_year
        data_type: integer
        description: The first year graded.
      - name: last_year
        data_type: integer
        description: The last year graded.
      - name: n
        data_type: integer
        description: "{{ doc('n') }}"
      - name: rmse
        data_type: double
        description: The root mean squared error of the level, which includes the publishers' revision of the past.
      - name: last_value_rmse
        data_type: double
        description: The same for repeating the last published value. Null if its release is not on disk.
      - name: change_rmse
        data_type: double
        description: The root mean squared error of the change since the last published year. Null likewise.
      - name: no_change_rmse
        data_type: double
        description: The same for predicting no change.
      - name: coverage_80
        data_type: double
        description: The share of levels inside the 80% bounds as printed. Expect less than 80% where they were for the change.
      - name: coverage_95
        data_type: double
        description: The same for the 95% bounds.
      - name: change_coverage_80
        data_type: double
        description: The share of changes inside the 80% bounds.
      - name: change_coverage_95
        data_type: double
        description: The same for the 95% bounds.
      - name: dataset
        data_type: varchar
        description: "{{ doc('dataset') }}"
      - name: promised
        data_type: varchar
        description: "{{ doc('promised') }}"
      - name: promised_coverage_80
        data_type: double
        description: How often the 80% bounds held what was `promised`. Judge a version by this.
      - name: promised_coverage_95
        data_type: double
        description: The same for the 95% bounds.
      - name: coverage_80_with_revision
        data_type: double
        description: How often the 80% bounds held the level, once widened by `revision_sd` if they were for the change.
      - name: coverage_95_with_revision
        data_type: double
        description: The same for the 95% bounds.

unit_tests:
  - name: each_version_is_graded_on_its_own_promise
    description: >
      All foretell 1.5 to 1.7 from 1.5. The later release revises that year to 1.75 and adds 0.125, so the
      change holds and the level of 1.875 misses, unless it is widened by a revision_sd of 0.25.
    model: past_estimates
    overrides:
      macros: {dataset: "'real'"}
    given:
      - input: ref('ref_past_estimates')
        format: csv
        rows: |
          version,state,year,chamber,measure,release,value,lower_80,upper_80,lower_95,upper_95,revision_sd
          0.1.0,OH,2023,house,party_gap,2025-01,1.6,1.5,1.7,1.3,1.9,0.05
          0.2.0,OH,2023,house,party_gap,2025-01,1.6,1.5,1.7,1.3,1.9,0.25
          0.3.0,OH,2023,house,party_gap,2025-01,1.6,1.5,1.7,1.3,1.9,0
          0.10.0,OH,2023,house,party_gap,2025-01,1.6,1.5,1.7,1.3,1.9,0
          0.3.0,OH,2024,house,party_gap,2025-01,1.6,1.5,1.7,1.3,1.9,0
      - input: ref('int_published_scores')
        format: csv
        rows: |
          release,state,year,chamber,measure,value
          2025-01,OH,2022,house,party_gap,1.5
          2027-01,OH,2022,house,party_gap,1.75
          2027-01,OH,2023,house,party_gap,1.875
    expect:
      format: csv
      rows: |
        version,year,promised,promise_held_80,promise_held_95,level_held_80
        0.1.0,2023,change,true,true,false
        0.2.0,2023,change,true,true,true
        0.3.0,2023,level,false,true,false
        0.10.0,2023,level,false,true,false
        0.3.0,2024,level,,,
