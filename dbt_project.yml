name: polarization
version: "0.2.0"
profile: polarization
require-dbt-version: [">=1.11.0", "<1.12.0"]

flags:
  send_anonymous_usage_stats: false
  # Or a partial --select would run tests on tables that it did not build.
  indirect_selection: cautious

vars:
  # The Shor-McCarty release (YYYY-MM) that gives the study its labels. The paper used this one.
  study_release: "2018-07"
  # The years whose rows train and validate the survey models.
  study_years: [2013, 2014, 2015, 2016]
  # The year that the survey models predict.
  score_year: 2017
  # What feeds the survey models: `paper` (its nine), `selected` (those that reach
  # min_correlation in each fold's training rows) or a list of feature names.
  feature_set: paper
  # A feature is flagged as non-linear when Spearman minus Pearson reaches this.
  flag_tolerance: 0.05
  # A feature is selected when its |Pearson r| reaches this in either chamber.
  min_correlation: 0.1
  # Seeds every split, initial weight, tree and resample.
  random_seed: 0
  # How many random splits the audit draws. Null means 100, or 10 on the sample.
  repeated_splits: null
  # The release that the nowcast extends, and whose scale it is on. Null means the newest.
  nowcast_release: null
  # The last year to estimate. Null means this year.
  nowcast_through: null
  # Whether a chamber with a later roster, such as a list of winners, is estimated through that
  # roster's year. Null means yes, unless nowcast_through is given.
  nowcast_later_rosters: null
  # Features, built in or your own, that enter the nowcast as they were known at each origin.
  nowcast_features: []

on-run-start: "{{ start_build() }}"
on-run-end: "{{ finish_build(results) }}"

models:
  polarization:
    +materialized: table
    staging:
      +schema: staging
    intermediate:
      +schema: intermediate
    learning:
      +schema: learning
    marts:
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}

seeds:
  polarization:
    # Or a seed that has gained a column would fail on a warehouse from an earlier version.
    +full_refresh: true
    reference:
      +schema: reference
      ref_states:
        +column_types: {fips: varchar}
    sample:
      +schema: sample_inputs
      +enabled: "{{ (target.name == 'sample') | as_bool }}"
      sample_scores:
        +column_types: {release: varchar}
